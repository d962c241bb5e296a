import { label } from '../text/clean';
import type { Extraction } from '../types';
import { recipientsOf, sourceOf } from './correspondents';
import { headerOf } from './header-names';
import { openingAt } from './quote-openings';
import { linesOf, quotedTurns } from './quotes';
import { withAuthors } from './thread';

/** Text that opens with a mail's headers, as Outlook saves it and people paste it. Undefined for other text. */
export function asPrintedMail(extraction: Extraction): Extraction | undefined {
  const { text } = extraction;
  const start = extraction.passages[0]?.locator.start ?? 0;
  if (!headerOf(text.slice(start, start + 40))) return undefined;
  const lines = linesOf(text, [{ start, depth: 0 }]);
  const opening = openingAt(lines, 0, 0);
  if (!opening?.author || !opening.date?.hasClock) return undefined;
  const { 'day-first': dayFirst, 'month-first': monthFirst } = opening.date.readings;
  const origin = {
    title: label(opening.subject),
    source: sourceOf(opening.author),
    date: dayFirst === monthFirst ? dayFirst : undefined,
  };
  const own = { ...origin, recipients: recipientsOf(opening.recipients ?? []) };
  const body = { start: lines[opening.end]?.start ?? text.length, depth: 0 };
  return withAuthors({ ...extraction, origin }, quotedTurns(text, [body], own), { subject: origin.title });
}
