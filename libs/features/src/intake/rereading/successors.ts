import type { Fragment } from '@trails/contracts';
import { nameKey } from '@trails/graph';

/** Of the words of the shorter of two passages, weighted by rarity, the other must hold this share. */
const LEAST_SHARED = 0.6;
/** A word in more passages than this tells too little to look them up by, which keeps the cost linear. */
const MOST_HOLDERS = 32;
const MOST_COMPARED = 8;

type Words = Set<string>;

const wordsOf = ({ text }: Fragment): Words => new Set(nameKey(text).split(' ').filter(Boolean));

const rowKey = ({ locator: { sheetNumber, page, row } }: Fragment): string | undefined =>
  row === undefined ? undefined : `${sheetNumber} ${page} ${row}`;

function positionsBy<Item>(items: Item[], keysOf: (item: Item) => Iterable<string>): Map<string, number[]> {
  const positions = new Map<string, number[]>();
  items.forEach((item, at) => {
    for (const key of keysOf(item)) if (!positions.get(key)?.push(at)) positions.set(key, [at]);
  });
  return positions;
}

/**
 * For each fragment of an earlier reading, the position of the one in the later reading that holds its text,
 * or most of it. Undefined where the text is gone.
 */
export function findSuccessors(earlier: Fragment[], later: Fragment[]): (number | undefined)[] {
  const byId = new Map(later.map(({ id }, at) => [id, at]));
  const byText = positionsBy(later, ({ text }) => [text]);
  const timesSeen = new Map<string, number>();
  let findAlike: ((fragment: Fragment) => number | undefined) | undefined;
  return earlier.map((fragment) => {
    const { id, text } = fragment;
    const same = byText.get(text);
    if (!same) return (findAlike ??= alikeFinder(earlier, later))(fragment);
    const seen = timesSeen.get(text) ?? 0;
    timesSeen.set(text, seen + 1);
    const unmoved = byId.get(id);
    return unmoved !== undefined && later[unmoved].text === text
      ? unmoved
      : same[Math.min(seen, same.length - 1)];
  });
}

function alikeFinder(earlier: Fragment[], later: Fragment[]): (fragment: Fragment) => number | undefined {
  const words = later.map(wordsOf);
  const holders = positionsBy(words, (own) => own);
  const byRow = positionsBy(later, (fragment) => [rowKey(fragment) ?? []].flat());
  // A column's name stood in every row, so it tells little even where it now stands in one.
  const earlierHolders = positionsBy(earlier, wordsOf);
  const countOf = (word: string): number =>
    Math.max(holders.get(word)?.length ?? 1, earlierHolders.get(word)?.length ?? 1);
  const weigh = (some: Iterable<string>): number =>
    [...some].reduce((sum, word) => sum + 1 / countOf(word), 0);
  const weights = words.map(weigh);

  return (fragment) => {
    const own = wordsOf(fragment);
    const sameRow = byRow.get(rowKey(fragment) ?? '')?.slice(0, MOST_COMPARED) ?? [];
    let [best, most] = [undefined as number | undefined, 0];
    const weight = weigh(own);
    for (const at of [...sameRow, ...likeliest(own, holders)]) {
      const shared = weigh([...own].filter((word) => words[at].has(word)));
      if (shared > most && shared >= LEAST_SHARED * Math.min(weight, weights[at]))
        [best, most] = [at, shared];
    }
    // A sheet's row is the same row however its values are spelt: 0.15 may have become 15%.
    const isSheetRow = fragment.locator.sheetNumber !== undefined && sameRow.length > 0;
    return isSheetRow && !sameRow.includes(best ?? -1) ? sameRow[0] : best;
  };
}

/** The passages that share most of these words' rarity, the earlier first among equals. */
function likeliest(words: Words, holders: Map<string, number[]>): number[] {
  const votes = new Map<number, number>();
  for (const word of words) {
    const positions = holders.get(word) ?? [];
    if (positions.length > MOST_HOLDERS) continue;
    for (const at of positions) votes.set(at, (votes.get(at) ?? 0) + 1 / positions.length);
  }
  return [...votes]
    .sort(([left, leftVotes], [right, rightVotes]) => rightVotes - leftVotes || left - right)
    .slice(0, MOST_COMPARED)
    .map(([at]) => at);
}
