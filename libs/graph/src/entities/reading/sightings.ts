import type { Steps } from '../../building/steps';
import { IntList } from '../../int-list';
import { isNamePartColumn, rowZones } from '../../segment/row-zones';
import {
  fragmentCountOf,
  passageOf,
  RECORD,
  ROW,
  type Segment,
  type StoredPassage,
} from '../../segment/segment';
import { cellsOfRow, isOwnMailColumn, typeOfColumn } from './columns';
import { readCorrespondent } from './correspondents';
import { CUE, declared, isIdentifier, PART, type Sight } from './cues';
import { takeIdentifiers } from './identifiers';
import { MOST_WORDS, sightRuns } from './runs';

/** What may be a name in one document. Nothing in it depends on the rest of the case. */
export interface Sightings {
  spellings: string[];
  /** Pairs: a spelling's number, and its `PART` and `CUE` bits. */
  cells: Int32Array;
  /** Where each passage's cells start, and last where they end. */
  starts: Int32Array;
  /** A mail address, and the name that a header or a row gives for it. */
  owners: Map<string, Set<string>>;
  /** An acronym, and the name that it follows in brackets. */
  acronyms: Map<string, string>;
}

/** In characters: what is read between two pauses. */
const STRETCH = 4000;
const LONGEST_FIELD = 120;
const MOST_SPEAKERS = 20;
const SOURCES_COMPARED = 8;

/** An upload or a correction then reads only what is new. */
const known = new WeakMap<Segment, Sightings>();

export function* sightingsOf(segment: Segment): Steps<Sightings> {
  const sightings = known.get(segment) ?? (yield* new SegmentReader(segment).read());
  known.set(segment, sightings);
  return sightings;
}

class SegmentReader {
  private readonly numbers = new Map<string, number>();
  private readonly cells = new IntList();
  private readonly owners = new Map<string, Set<string>>();
  private readonly acronyms = new Map<string, string>();
  private readonly columnTypes = new Map<string, ReturnType<typeof typeOfColumn>>();
  private lastHeader = '';
  private sourceCount: number | undefined;

  constructor(private readonly segment: Segment) {}

  *read(): Steps<Sightings> {
    const { segment, cells } = this;
    const starts = new Int32Array(fragmentCountOf(segment) + 1);
    for (let position = 0; position < starts.length - 1; position++) {
      const [passage, shape] = [passageOf(segment, position), segment.shapes[position]];
      yield* this.readHeader(passage, shape);
      if (shape === ROW) yield* this.readRow(passage.text);
      else yield* this.readText(passage.text, this.sight);
      if (shape !== ROW && passage.title && passage.thread === undefined)
        this.readTitle(passage.title, shape);
      starts[position + 1] = cells.length;
    }
    return {
      spellings: [...this.numbers.keys()],
      cells: cells.toArray(),
      starts,
      owners: this.owners,
      acronyms: this.acronyms,
    };
  }

  private readonly sight: Sight = (spelling, cues) => {
    if (!this.numbers.has(spelling)) this.numbers.set(spelling, this.numbers.size);
    this.cells.push(this.numbers.get(spelling)!);
    this.cells.push(cues | PART.named);
  };

  private *readText(text: string, sight: Sight): Steps {
    for (let start = 0, end = 0; start < text.length; start = end) {
      end = stretchEnd(text, start);
      sightRuns(takeIdentifiers(text.slice(start, end), sight), (spelling, cues, acronym) => {
        sight(spelling, cues);
        if (acronym) this.acronyms.set(acronym, spelling);
      });
      yield;
    }
  }

  /** A long message names its sender once, and not in each of its passages. */
  private *readHeader(
    { source, recipients = [], date, thread, isQuoted }: StoredPassage,
    shape: number,
  ): Steps {
    const header = `${source} ${date} ${thread} ${recipients.length}`;
    if (header === this.lastHeader && shape !== ROW) return;
    this.lastHeader = header;
    const isMessage = thread !== undefined || recipients.length > 0 || isQuoted || shape === ROW;
    // A passage of a transcript can have several speakers.
    for (const party of source?.split('; ', MOST_SPEAKERS) ?? [])
      this.readParty(party, isMessage || !this.hasOneSource() ? PART.sender : CUE.outlet);
    for (const recipient of recipients) {
      this.readParty(recipient, PART.recipient);
      yield;
    }
  }

  private hasOneSource(): boolean {
    const length = Math.min(SOURCES_COMPARED, fragmentCountOf(this.segment));
    this.sourceCount ??= new Set(Array.from({ length }, (_, at) => passageOf(this.segment, at).source)).size;
    return this.sourceCount === 1;
  }

  private readParty(header: string, part: number): void {
    const { name, address } = readCorrespondent(header);
    if (address) this.sight(address, part | declared('email'));
    if (!name || !fitsField(name)) return;
    if (/^\+?[\d ().-]{9,}$/.test(name)) return this.sight(name, part | declared('phone'));
    this.sight(name, part | CUE.field);
    if (address) this.own(address, name);
  }

  private readTitle(title: string, shape: number): void {
    const [first] = title.split(' › ', 1);
    if (!fitsField(first)) return;
    sightRuns(first, (spelling, cues) => {
      if (spelling === first)
        this.sight(first, PART.subject | (shape === RECORD ? cues : CUE.weak | CUE.title));
    });
  }

  private *readRow(text: string): Steps {
    const cells = cellsOfRow(text);
    const { person } = rowZones(cells);
    const isInParts = cells.filter(([column]) => isNamePartColumn(column)).length > 1;
    const subject = person && fitsField(person) && /\p{L}/u.test(person) ? person : undefined;
    if (subject) this.sight(subject, PART.subject | (isInParts ? declared('person') : CUE.field));
    for (const [at, [column, value]] of cells.entries()) {
      if (subject && (isInParts ? isNamePartColumn(column) : value === subject)) continue;
      if (!this.columnTypes.has(column)) this.columnTypes.set(column, typeOfColumn(column));
      const type = this.columnTypes.get(column);
      if (
        type !== 'email' &&
        isIdentifier(type) &&
        value.length <= LONGEST_FIELD &&
        (type === 'address' ? /\d.* |.* \d/ : /^(?:\D*\d){4}[^,;]*$/).test(value) &&
        !value.includes('@')
      ) {
        this.sight(value, declared(type!));
        continue;
      }
      const addressed = /^(?:to|cc|bcc|recipients?)$/i.test(column) ? PART.recipient : 0;
      yield* this.readText(value, (spelling, own) => {
        const isWhole = value.length - spelling.length <= 1;
        const part = isWhole && at === 0 && !subject && !spelling.includes('@') ? PART.subject : addressed;
        const cues = own | part;
        this.sight(
          spelling,
          isWhole && type && !isIdentifier(type) && cues < declared('person') ? declared(type) | part : cues,
        );
        if (subject && isWhole && spelling.includes('@') && isOwnMailColumn(column))
          this.own(spelling, subject);
      });
    }
  }

  private own(address: string, name: string): void {
    this.owners.set(address, (this.owners.get(address) ?? new Set<string>()).add(name));
  }
}

function fitsField(text: string): boolean {
  return text.length <= LONGEST_FIELD && text.split(' ').length <= MOST_WORDS;
}

/** At a break where there is one, so that no name is cut in two. */
function stretchEnd(text: string, start: number): number {
  if (text.length - start <= 2 * STRETCH) return text.length;
  const ahead = text.slice(start + STRETCH, start + 2 * STRETCH);
  const at = [/[,;] |\n|[a-z]{3}\. /, / [a-z]/, / /].map((pattern) => pattern.exec(ahead)).find(Boolean);
  return start + STRETCH + (at ? at.index + at[0].trimEnd().replace(/ [a-z]$/, '').length : 0);
}
