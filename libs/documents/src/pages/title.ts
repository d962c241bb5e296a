import { readMasthead } from '../metadata/masthead';
import { label } from '../text/clean';
import { median } from './geometry';
import type { Paragraph } from './paragraphs';

const LARGER = 1.15;
const SAME_SIZE = 0.97;
const MAX_TITLE_CHARS = 200;
/** A title such as "Annual Report" says too little without the next largest line, if that is nearly as large. */
const [MIN_TITLE_WORDS, NEXT_SIZE] = [3, 0.75];

/**
 * A memo or a clipping names its subject beside its author. Any other document goes by the title in its
 * metadata, or else by the largest type on its first page.
 */
export function documentTitle(opening: Paragraph[], declared?: string): string | undefined {
  const masthead = readMasthead(opening.map(({ text }) => text).join('\n\n'));
  return (masthead.source && masthead.title) || (declared ?? largestType(opening));
}

function largestType(paragraphs: Paragraph[]): string | undefined {
  const bodySize = median(paragraphs.flatMap(({ words, size }) => words.map(() => size)));
  const candidates = paragraphs.filter(
    ({ text, size }) => size > LARGER * bodySize && text.length <= MAX_TITLE_CHARS && /\p{L}{2}/u.test(text),
  );
  const tier = (among: Paragraph[]): Paragraph[] => {
    const largest = among.reduce((most, { size }) => Math.max(most, size), 0);
    return among.filter(({ size }) => size > SAME_SIZE * largest);
  };
  const first = tier(candidates).at(0);
  if (!first) return undefined;
  // A cover may set several lines in large type. Those that come after running text head its sections.
  const prose = paragraphs.findIndex(
    ({ text }, at) => at > paragraphs.indexOf(first) && text.length > MAX_TITLE_CHARS,
  );
  const above = candidates.filter((each) => paragraphs.indexOf(each) < prose);
  const chosen = tier(above);
  if (chosen.length === 1 && first.words.length < MIN_TITLE_WORDS)
    chosen.push(...tier(above.filter((each) => each !== first && each.size > NEXT_SIZE * first.size)));
  const title = above
    .filter((each) => chosen.includes(each))
    .map(({ text }) => text)
    .join(' ');
  return label(title && title.length <= MAX_TITLE_CHARS ? title : first.text);
}
