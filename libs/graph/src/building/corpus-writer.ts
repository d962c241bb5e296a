import { BOUNDS_PER_FRAGMENT, Corpus } from '../corpus';
import { IntList } from '../int-list';
import { ZONES, type Segment } from '../segment/segment';
import { GAP_SENTENCE, renumber } from '../text/tokens';
import { Vocabulary } from '../vocabulary';
import type { Change } from './change';
import { inSteps, type Steps } from './steps';
import type { Transfer } from './transfer';

/** It ends each segment, so that a look at the next token shows the same whatever arrived next. */
const SEGMENT_END = GAP_SENTENCE;

/** Appends each new segment's tokens to the stream that all versions share. */
export class CorpusWriter {
  readonly vocabulary = new Vocabulary();
  private readonly tokens = new IntList();
  private zoneStarts: Int32Array = new Int32Array(0);

  constructor() {
    this.tokens.push(SEGMENT_END);
  }

  get tokenCount(): number {
    return this.tokens.length;
  }

  *update(change: Change): Steps<Corpus> {
    const { segments, segmentOf, firsts } = change.after;
    const isFirst = (fragment: number): boolean => firsts[segmentOf[fragment]] === fragment;
    const arrivals = Array.from(change.added.filter(isFirst), (fragment) => segments[segmentOf[fragment]]);
    this.tokens.reserve(arrivals.reduce((sum, { tokens }) => sum + tokens.length + 1, 0));
    const zoneStarts = (this.zoneStarts = change.carry(this.zoneStarts, BOUNDS_PER_FRAGMENT));
    let offset = 0;
    yield* inSteps(change.added, (fragment) => {
      const segment = segments[segmentOf[fragment]];
      const position = fragment - firsts[segmentOf[fragment]];
      if (position === 0) offset = this.append(segment);
      for (let zone = 0; zone <= ZONES; zone++) {
        zoneStarts[fragment * BOUNDS_PER_FRAGMENT + zone] =
          offset + segment.zoneStarts[position * ZONES + zone];
      }
    });
    return new Corpus(change.after, this.vocabulary, this.tokens.items, zoneStarts);
  }

  transfer(state: Transfer): void {
    this.vocabulary.transfer(state);
    state.list(this.tokens);
    this.zoneStarts = state.integers(this.zoneStarts);
  }

  /** Returns the position of the segment's first token. */
  private append({ tokens, lexicon }: Segment): number {
    const offset = this.tokens.length;
    this.tokens.padTo(offset + tokens.length);
    renumber(tokens, this.vocabulary.learn(lexicon), this.tokens.items.subarray(offset));
    this.tokens.push(SEGMENT_END);
    return offset;
  }
}
