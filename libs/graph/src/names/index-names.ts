import { BoundedCache } from '../bounded-cache';
import type { Corpus } from '../corpus';
import type { Postings } from '../search/postings';
import { HEADING, RECORD } from '../segment/segment';
import { columnsOf, MAX_WEIGHT, WEIGHT_BITS, type SparseRows } from '../sparse-rows';
import { hasCapital, isAllCapitals } from '../text/tokens';
import type { NameDictionary } from './name-dictionary';
import { ROLES } from './roles';

interface ByFragment {
  /** Beside each cell of `postings.byFragment`, the token at which the name stands. */
  positions: SparseRows;
  /** The names that an analyst has split, and those that stand in for them. */
  splitNames: Int32Array;
  /** For each fragment, its subject's surname or else its subject, if that is a proper name; or `NO_NAME`. */
  families: Int32Array;
  /** For each fragment, its subject, if that is a proper name; or `NO_NAME`. */
  subjects: Int32Array;
}

const SPELLINGS_COMPARED = 9;
/** In names. A longer row is not searched from its start for each of them. */
const LONG_ROW = 256;
/** In tokens: how far from a name's first use its spelling is looked for. */
const SPELLING_REACH = 400;
/** A name in more documents than this is no more of a hub. */
const MAX_SPREAD = 1024;

/** The names of one version. What is said of a name as a whole is worked out from its postings when asked for. */
export class NameIndex implements ByFragment {
  readonly positions: SparseRows;
  readonly splitNames: Int32Array;
  readonly families: Int32Array;
  readonly subjects: Int32Array;
  /** By name, plus one once it is known. */
  private readonly spreads: Uint16Array;
  private readonly spellings = new BoundedCache<string>((spelling) => 2 * spelling.length);
  private readonly places = new BoundedCache<Map<number, number>>(({ size }) => 40 * size);

  constructor(
    private readonly corpus: Corpus,
    readonly dictionary: NameDictionary,
    /** Weighted by role. */
    readonly postings: Postings,
    byFragment: ByFragment,
  ) {
    this.positions = byFragment.positions;
    this.splitNames = byFragment.splitNames;
    this.families = byFragment.families;
    this.subjects = byFragment.subjects;
    this.spreads = new Uint16Array(postings.keyCount);
  }

  /** How many fragments are about the name. They lead its postings. */
  subjectCount(name: number): number {
    return this.countFrom(name, ROLES.aside);
  }

  /** The postings that a link can reach, as far as `limit`, and how many there are. An author's own are left out. */
  linkable(name: number, limit: number): { holders: Int32Array; frequency: number } {
    const all = this.postings.holders(name);
    const [start, end] = [this.countFrom(name, ROLES.source + 1), this.countFrom(name, ROLES.source)];
    const frequency = all.length - (end - start);
    if (start === end || start >= limit) return { holders: all.subarray(0, limit), frequency };
    return {
      holders: Int32Array.of(...all.subarray(0, start), ...all.subarray(end, end + limit - start)),
      frequency,
    };
  }

  /** How many documents or records have the name. One table or text counts once. */
  spread(name: number): number {
    return (this.spreads[name] ||= this.countSpread(name) + 1) - 1;
  }

  /** As a sample of its fragments mostly write it: with a capital, and not all in capitals, if any does. */
  spell(name: number): string {
    return this.spellings.get(name, () => this.findSpelling(name));
  }

  private countFrom(name: number, leastRole: number): number {
    const holders = this.postings.holders(name);
    let [low, high] = [0, holders.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((holders[middle] & MAX_WEIGHT) >= leastRole) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** The token at which a fragment that has the name first has it. */
  positionOf(name: number, fragment: number): number {
    const { starts, ends, cells } = this.postings.byFragment;
    let place = 0;
    if (ends[fragment] - starts[fragment] > LONG_ROW) {
      const list = (): Map<number, number> =>
        new Map(columnsOf(this.postings.byFragment, fragment).map((each, at) => [each, at]));
      place = this.places.get(fragment, list).get(name)!;
    } else while (cells[starts[fragment] + place] >> WEIGHT_BITS !== name) place++;
    return this.positions.cells[this.positions.starts[fragment] + place];
  }

  private countSpread(name: number): number {
    const { shapes, segmentOf } = this.corpus.fragments;
    const holders = this.postings.holders(name);
    let [records, lastSegment] = [0, -1];
    let segments: Set<number> | undefined;
    for (let at = 0; at < holders.length && records + (segments?.size ?? 0) < MAX_SPREAD; at++) {
      const fragment = holders[at] >> WEIGHT_BITS;
      if (shapes[fragment] === RECORD) records++;
      else if (segmentOf[fragment] !== lastSegment)
        (segments ??= new Set()).add((lastSegment = segmentOf[fragment]));
    }
    return records + (segments?.size ?? 0);
  }

  private findSpelling(name: number): string {
    const { corpus, dictionary } = this;
    const phrase = dictionary.tokensOf(name);
    const holders = this.postings.holders(name);
    const stride = Math.ceil(holders.length / SPELLINGS_COMPARED);
    const merits = new Map<string, number>();
    // Most of a name's fragments may have only an alias of it.
    for (let first = 0; first < stride && merits.size === 0; first++) {
      for (let place = first; place < holders.length; place += stride) {
        const fragment = holders[place] >> WEIGHT_BITS;
        const near = (from: number): number | undefined =>
          corpus.findPhrase(fragment, phrase, from, from + SPELLING_REACH);
        const at = near(this.positionOf(name, fragment)) ?? near(corpus.zoneStart(fragment, HEADING));
        if (at === undefined) continue;
        const spelling = corpus.spell(fragment, at, at + phrase.length);
        const grade = gradeOf(corpus.tokens.subarray(at, at + phrase.length));
        merits.set(spelling, (merits.get(spelling) ?? grade * SPELLINGS_COMPARED) + 1);
      }
    }
    return [...merits].sort((left, right) => right[1] - left[1]).at(0)?.[0] ?? dictionary.keyOf(name);
  }
}

function gradeOf(tokens: Int32Array): number {
  return hasCapital(tokens[0]) ? (tokens.some(isAllCapitals) ? 1 : 2) : 0;
}

/** The token at which a fragment that has the name first has it. */
export function positionOfName(names: NameIndex, name: number, fragment: number): number {
  return names.positionOf(name, fragment);
}
