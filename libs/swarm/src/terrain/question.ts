import {
  completionsOf,
  log2,
  MAX_WEIGHT,
  nearestName,
  ONE,
  ratio,
  Search,
  times,
  type CaseGraph,
  type Keyword,
  type Spelling,
} from '@trails/graph';
import type { WeightedCue } from '../manifest/manifest';
import type { Admission } from './admission';

/** By keyword, how strongly a fragment or a chain holds it: from 0 to `MAX_WEIGHT`. */
export type Holds = readonly number[];

const MASK_BITS = 31;

/** A run's cues, found in one graph. */
export class Question {
  /** The cues that are keywords. `keywords`, `worths` and all holds are in this order. */
  readonly cues: WeightedCue[];
  readonly keywords: Keyword[];
  /** By keyword, the number of the word as it was typed. */
  readonly typedWords: number[];
  /** The numbers of the names that it gives. */
  readonly names: number[];
  /** For each keyword that was taken for a misspelt name. */
  readonly spellings = new Map<WeightedCue, Spelling>();
  readonly search: Search;
  readonly noHolds: Holds;
  /** By keyword, what a full hold on it adds to a match. The best match is worth 1. */
  worths: number[];
  /** Fixed-point: the rarities of its keywords together, in bits. */
  readonly bits: number;
  /** By keyword, from 0 to 1: how far the fragments that hold it dwell on it, as they do not on "rely" or "various". */
  readonly topicality: number[];
  /** The mask of all keywords that some fragment holds, and of those outside the question's names. */
  readonly allBits: number;
  readonly plainBits: number;
  /** For each bit of a mask, its keyword. */
  private readonly byBit: number[];

  constructor(
    private readonly graph: CaseGraph,
    cues: WeightedCue[],
    admission?: Admission,
  ) {
    this.cues = cues.filter(({ kind }) => kind === 'term');
    this.names = cues.flatMap((cue) => (cue.kind === 'name' ? (graph.probe(cue)?.key ?? []) : []));
    this.respell();
    this.keywords = this.cues.map((cue) => this.keywordOf(cue));
    // Only ASCII is folded, because a replay must not depend on Unicode tables.
    this.typedWords = this.cues.map(({ text }) =>
      graph.corpus.wordNumber(text.replace(/[A-Z]+/g, (capitals) => capitals.toLowerCase())),
    );
    this.bits = this.keywords.reduce((sum, { weight }) => sum + weight, 0);
    for (const keyword of this.keywords) keyword.weight = Math.max(1, ratio(keyword.weight, this.bits));
    const heaviest = this.keywords.filter(isMatched).sort((left, right) => right.weight - left.weight);
    this.byBit = heaviest.slice(0, MASK_BITS).map((keyword) => this.keywords.indexOf(keyword));
    this.byBit.forEach((at, place) => (this.keywords[at].bit = 1 << place));
    this.allBits = this.maskWhere(() => true);
    this.plainBits = this.maskWhere(({ named }) => !named);
    this.search = new Search(graph.searchSpace, this.keywords, admission);
    this.topicality = this.keywords.map(({ terms: [term] }) => {
      const holders = term === undefined ? [] : graph.terms.holders(term);
      return Math.min(ONE, ratio(Math.max(0, (holders[holders.length >> 3] & MAX_WEIGHT) - 60), 45));
    });
    this.noHolds = this.cues.map(() => 0);
    this.worths = this.keywords.map((keyword) => (isMatched(keyword) ? keyword.weight : 0));
  }

  /** Gives the best match a worth of 1, so that one set of weights serves long and short questions. */
  scaleTo(best: Holds): void {
    const unit = Math.max(ONE / 100, this.match(best));
    this.worths = this.worths.map((worth) => ratio(worth, unit));
  }

  /** BM25, over all keywords or some. */
  match(holds: Holds, counts?: (keyword: number) => boolean): number {
    let worth = 0;
    for (let at = 0; at < holds.length; at++) {
      if (holds[at] > 0 && (!counts || counts(at))) worth += this.worths[at] * holds[at];
    }
    return Math.floor(worth / MAX_WEIGHT);
  }

  /** The share of the question that some of its keywords make up. Those that no fragment holds are part of it. */
  share(counts: (keyword: number) => boolean): number {
    let share = 0;
    for (let at = 0; at < this.keywords.length; at++) if (counts(at)) share += this.keywords[at].weight;
    return share;
  }

  /** What the keywords of a mask are worth, each held half as strongly as it can be. */
  worthOfMask(mask: number): number {
    let worth = 0;
    for (let rest = mask & this.allBits; rest !== 0; rest &= rest - 1)
      worth += this.worths[this.byBit[31 - Math.clz32(rest & -rest)]];
    return worth >> 1;
  }

  maskWhere(counts: (cue: WeightedCue, at: number) => boolean | undefined): number {
    return this.cues.reduce((mask, cue, at) => (counts(cue, at) ? mask | this.keywords[at].bit : mask), 0);
  }

  maskOf(holds: Holds): number {
    let mask = 0;
    for (let at = 0; at < holds.length; at++) if (holds[at] > 0) mask |= this.keywords[at].bit;
    return mask;
  }

  /** The keywords that no fragment holds in any form. */
  unmatched(): WeightedCue[] {
    return this.cues.filter((cue, at) => !isMatched(this.keywords[at]) && !cue.isAdded && !cue.isRequest);
  }

  private keywordOf(cue: WeightedCue): Keyword {
    const { corpus, terms: postings, fragmentCount } = this.graph;
    const find = (key: string): number[] => {
      const probe = this.graph.probe({ kind: 'term', key });
      return probe ? [probe.key] : [];
    };
    const respelled = this.spellings.get(cue);
    const own = respelled ? [respelled.term] : find(cue.key);
    const terms = cue.prefix ? [...new Set([...own, ...completionsOf(corpus, postings, cue.prefix)])] : own;
    const forms = cue.forms?.flatMap(find) ?? [];
    const [commonest] = terms.length > 0 ? terms : forms;
    const rarity = commonest === undefined ? log2(fragmentCount + 1) : postings.rarity(commonest);
    return {
      terms,
      forms,
      emphasis: cue.emphasis,
      isLabel: cue.isLabel === true,
      weight: times(rarity, cue.emphasis),
      bit: 0,
    };
  }

  /** A word that no fragment holds may be a misspelt name. So may its neighbour, if that makes a whole name. */
  private respell(): void {
    const { corpus, terms, names } = this.graph;
    const nearest = (cue?: WeightedCue): Spelling | undefined =>
      cue?.loose === undefined ? undefined : nearestName(corpus, terms, cue.loose);
    this.cues.forEach((cue, at) => {
      const spelling = cue.weight === 0 ? nearest(cue) : undefined;
      if (!spelling) return;
      this.spellings.set(cue, spelling);
      for (const side of [-1, 1]) {
        const neighbour = this.cues[at + side] as WeightedCue | undefined;
        const nameWith = (word?: string): number =>
          names.dictionary.find(side < 0 ? `${word} ${spelling.word}` : `${spelling.word} ${word}`);
        const other = nameWith(neighbour?.loose) < 0 ? nearest(neighbour) : undefined;
        const name = nameWith(other?.word ?? neighbour?.loose);
        if (name < 0 || this.names.includes(name)) continue;
        this.names.push(name);
        if (other) this.spellings.set(neighbour!, other);
      }
    });
  }
}

export function isMatched({ terms, forms }: Keyword): boolean {
  return terms.length + forms.length > 0;
}
