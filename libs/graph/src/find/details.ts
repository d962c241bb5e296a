import { inSteps, type Steps } from '../building/steps';
import type { CaseGraph } from '../case-graph';
import type { FragmentTable } from '../fragment-table';
import type { StoredPassage } from '../segment/segment';

/** One detail of every fragment, with each distinct value kept once. Value 0 is the empty one. */
export class Column {
  readonly values = [''];
  readonly numbers: Int32Array;
  private readonly numberByValue = new Map([['', 0]]);

  constructor(count: number) {
    this.numbers = new Int32Array(count);
  }

  set(fragment: number, value = ''): void {
    if (!this.numberByValue.has(value)) this.numberByValue.set(value, this.values.push(value) - 1);
    this.numbers[fragment] = this.numberByValue.get(value)!;
  }

  /** A test of fragments that judges each value once. */
  test(passes: (value: string) => boolean): (fragment: number) => boolean {
    const verdicts = new Int8Array(this.values.length);
    return (fragment) => {
      const number = this.numbers[fragment];
      return (verdicts[number] ||= passes(this.values[number]) ? 1 : -1) > 0;
    };
  }
}

/** Parts the several values of one fragment. */
export const BETWEEN_VALUES = '\n';
const PERIOD_LENGTHS = [4, 7, 10];
const RECIPIENT_CELL = /(?:^|; )(?:to|cc|bcc|recipients?): (.*?)(?=; [^;:@]{1,40}: |$)/gis;

/** A list of mail in a table has its sender as the source, and its recipients only in a cell. */
function recipientsOf({ recipients, source, locator, text }: StoredPassage): string[] {
  if (recipients || !source || locator.row === undefined) return recipients ?? [];
  return [...text.matchAll(RECIPIENT_CELL)].flatMap(([, cell]) =>
    cell.split(cell.includes('@') ? /[,;] */ : /; */),
  );
}

/** What filters and facets go by, as the analysts have corrected it. Each fragment is read once, when first needed. */
export class Details {
  readonly source: Column;
  readonly date: Column;
  /** The year, the month and the day, as far as the date gives them. */
  readonly periods: Column[];
  readonly recipients: Column;
  /** The kind that its source states, and `mail` for a message with recipients. */
  readonly kinds: Column;
  private readonly isRead: Uint8Array;

  constructor(private readonly fragments: FragmentTable) {
    const column = (): Column => new Column(fragments.count);
    [this.source, this.date, this.recipients, this.kinds] = Array.from({ length: 4 }, column);
    this.periods = PERIOD_LENGTHS.map(column);
    this.isRead = new Uint8Array(fragments.count);
  }

  read(wanted: Int32Array): Steps {
    const { fragments, isRead } = this;
    return inSteps(wanted, (fragment) => {
      if (isRead[fragment]) return;
      const { documentId } = fragments.segments[fragments.segmentOf[fragment]];
      const passage = fragments.correct(documentId, fragments.writtenPassage(fragment));
      const recipients = recipientsOf(passage);
      const kinds = [passage.kind?.toLowerCase(), recipients.length > 0 && 'mail'].filter(Boolean);
      this.source.set(fragment, passage.source);
      this.date.set(fragment, passage.date);
      for (const [at, length] of PERIOD_LENGTHS.entries())
        if (passage.date && passage.date.length >= length)
          this.periods[at].set(fragment, passage.date.slice(0, length));
      this.recipients.set(fragment, recipients.join(BETWEEN_VALUES));
      this.kinds.set(fragment, kinds.join(BETWEEN_VALUES));
      isRead[fragment] = 1;
    });
  }
}

const known = new WeakMap<CaseGraph, Details>();

/** The details of a graph, with those of these fragments read. */
export function* detailsOf(graph: CaseGraph, fragments: Int32Array): Steps<Details> {
  const details = known.get(graph) ?? new Details(graph.fragments);
  known.set(graph, details);
  yield* details.read(fragments);
  return details;
}
