const STYLE_ELEMENT = /<style\b[^]*?(?:<\/style>|$)/gi;
const TAG = /<[a-z][^<>]*>/gi;
const STYLE_ATTRIBUTE = /\sstyle\s*=\s*(?:"[^"]*"|'[^']*')/gi;
/** Google Docs wraps all that it copies in one. */
const FALSE_BOLD = /^<b\s.*font-weight:\s*normal/is;

/** What another program copied, without the styles that the content security policy would refuse. */
export function cleanPastedHtml(html: string): string {
  if (html.includes(' data-pm-slice=')) return html;
  return html
    .replace(STYLE_ELEMENT, '')
    .replace(TAG, (tag) => (FALSE_BOLD.test(tag) ? '' : tag.replace(STYLE_ATTRIBUTE, '')))
    .replace(/<\/t[dh]>\s*(?=<t[dh]\b)/gi, '; $&');
}
