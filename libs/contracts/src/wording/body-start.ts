const HEADER = /^[ \t>]*(?:From|To|Cc|Bcc|Date|Sent|Sent by|Subject|Reply-To|Importance):/im;
const SUBJECT_LINE = /^[ \t>]*Subject:.*/im;
const DIVIDER = /^\s*-{3,}\s*(?:Forwarded|Original Message)[^]{0,200}?-{3,}/i;
const ATTRIBUTION = /^[\s>]*On [^]{6,200}? wrote:/;
/** What a divider leaves: a name and a date, in a passage that ends before the other headers. */
const LONGEST_SCRAP = 160;

/** Where a passage of a mail stops being headers. Its length, if it is nothing else. */
export function bodyStartOf(text: string): number {
  const opening = (DIVIDER.exec(text) ?? ATTRIBUTION.exec(text))?.[0].length ?? 0;
  const header = HEADER.exec(text);
  if (!header) return DIVIDER.test(text) && text.length - opening < LONGEST_SCRAP ? text.length : opening;
  if (header.index - opening > 2 * LONGEST_SCRAP) return opening;
  const subject = SUBJECT_LINE.exec(text);
  if (subject) return subject.index + subject[0].length;
  const blank = text.slice(header.index).search(/\n\s*\n/);
  return blank < 0 ? text.length : header.index + blank;
}
