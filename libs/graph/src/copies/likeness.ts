import { ONE, ratio } from '../fixed-point';
import { haveOwnSubjects, type KeywordKind, type Wording } from '../text/wording';

/** Fixed-point shares, chosen by reading sampled pairs. */
const LIKENESS = {
  rewrite: 4200,
  distant: 3000,
  namesAndFigures: 5000,
  inOrder: 7000,
  verbatim: 7500,
  nameLoss: 1500,
  quoted: 9000,
};

type Weights = Record<KeywordKind, number>;

function overlapOf(own: Wording, other: Wording): { shared: Weights; unshared: Weights } {
  const shared = { plain: 0, name: 0, negation: 0, figure: 0 };
  const unshared = { ...shared };
  for (const { key, kind, weight } of own.values()) (other.has(key) ? shared : unshared)[kind] += weight;
  return { shared, unshared };
}

/**
 * Whether one text is a copy of the other. A rewrite changes the ordinary words
 * and keeps the names and figures. A form filled in twice does the opposite, and is two voices.
 */
export function areCopies(one: Wording, other: Wording): boolean {
  const [left, right] = [overlapOf(one, other), overlapOf(other, one)];
  const likeness = (...kinds: KeywordKind[]): number => {
    const shared = kinds.reduce((sum, kind) => sum + left.shared[kind] + right.shared[kind], 0);
    const unshared = kinds.reduce((sum, kind) => sum + left.unshared[kind] + right.unshared[kind], 0);
    return unshared === 0 ? ONE : ratio(shared, shared + unshared);
  };
  const differOn = (kind: KeywordKind): boolean => left.unshared[kind] > 0 && right.unshared[kind] > 0;

  const overall = likeness('plain', 'name', 'negation', 'figure');
  if (overall < LIKENESS.rewrite || likeness('name', 'figure') < LIKENESS.namesAndFigures) return false;
  if (differOn('figure') || haveOwnSubjects(one, other)) return false;
  const isVerbatim = likeness('plain') >= LIKENESS.verbatim;
  if (differOn('name') && (isVerbatim || likeness('plain') - likeness('name') > LIKENESS.nameLoss))
    return false;
  if (isVerbatim && likeness('negation') < ONE) return false;
  return shareInOrder(one, other) >= LIKENESS.inOrder;
}

/** Whether nearly all of a quotation stands in the other text. */
export function isQuotedFrom(quote: Wording, original: Wording): boolean {
  const sharedCount = [...quote.keys()].filter((key) => original.has(key)).length;
  return sharedCount > 1 && ratio(sharedCount, quote.size) >= LIKENESS.quoted;
}

/** Outlets break paragraphs in different places, so a copy of a copy can drift on to the next paragraph. */
export function stillResembles(one: Wording, other: Wording): boolean {
  const sharedCount = [...one.keys()].filter((key) => other.has(key)).length;
  return ratio(2 * sharedCount, one.size + other.size) >= LIKENESS.distant;
}

/** Two texts on one topic share words too, but not their order. This is the longest rising subsequence. */
function shareInOrder(one: Wording, other: Wording): number {
  const positions = [...one.keys()].flatMap((key) => other.get(key)?.at ?? []);
  const lowestEnds: number[] = [];
  for (const position of positions) {
    let length = lowestEnds.length;
    while (length > 0 && lowestEnds[length - 1] > position) length--;
    lowestEnds[length] = position;
  }
  return ratio(lowestEnds.length, positions.length);
}
