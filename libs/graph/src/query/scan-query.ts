import {
  type Clause,
  DATE_FIELDS,
  type DateField,
  QUERY_LIMITS,
  QueryError,
  TEXT_FIELDS,
  type TextField,
} from './query';

export type Operator = 'AND' | 'OR' | 'NOT' | '-' | '(' | ')';

export type Piece = { offset: number } & ({ operator: Operator } | { operator?: undefined; clause: Clause });

const SPACE = /\s*/y;
/** The brackets of an area code belong to its phone number. */
const WORD = /(?:\(\+?\d{1,5}\)(?=[ -]?\d)|[^\s()"“”„«»])+/y;
const OPERATOR = /(?:AND|OR|NOT)(?![^\s("“„«)])|-(?=[^\s)-])|\((?!\+?\d{1,5}\)[ -]?\d)|\)/y;
const FIELD = new RegExp(`(${[...TEXT_FIELDS, ...DATE_FIELDS].join('|')}):(=?)`, 'iy');
const QUOTE = /["“”„«»]/y;
const QUOTED = /"((?:[^"\\]|\\.)*)"|["“„«]([^"“”„«»]*)["”“»]/sy;
const DISTANCE = /~([^\s()]*)/y;
const PERIOD = /^\d{4}(?:-(?:0[1-9]|1[0-2])(?:-(?:0[1-9]|[12]\d|3[01]))?)?$/;
const HAS_LETTER = /[\p{L}\p{N}]/u;

/** Cuts a search into operators and clauses. */
export class QueryScanner {
  private at = 0;

  constructor(private readonly text: string) {}

  all(): Piece[] {
    const pieces: Piece[] = [];
    for (this.take(SPACE); this.at < this.text.length; this.take(SPACE)) {
      const offset = this.at;
      const operator = this.take(OPERATOR)?.[0] as Operator | undefined;
      pieces.push(operator ? { offset, operator } : { offset, clause: this.clause() });
    }
    return pieces;
  }

  private clause(): Clause {
    const offset = this.at;
    const field = this.take(FIELD);
    if (field) return this.field(field[1].toLowerCase(), field[2] === '=');
    const text = this.quoted();
    if (text === undefined) return wordClause(this.take(WORD)![0], offset);
    const distance = this.take(DISTANCE);
    if (this.text[this.at] === '*') throw new QueryError('a star cannot follow a phrase.', this.at);
    if (!distance) return { kind: 'phrase', text };
    if (!/^\d+$/.test(distance[1]) || Number(distance[1]) > QUERY_LIMITS.distance) {
      const fault = `after a phrase, ~ needs a number of words from 0 to ${QUERY_LIMITS.distance}.`;
      throw new QueryError(fault, distance.index);
    }
    return { kind: 'near', text, distance: Number(distance[1]) };
  }

  private field(field: string, isExact: boolean): Clause {
    const offset = this.at;
    const value = this.quoted() ?? this.take(WORD)?.[0];
    if (value === undefined)
      throw new QueryError(`${field}: needs a value, with no space before it.`, offset);
    if (!DATE_FIELDS.includes(field as DateField))
      return { kind: 'field', field: field as TextField, value, isExact };
    if (!PERIOD.test(value) || !isInCalendar(value))
      throw new QueryError(`${field}: needs a date such as 2024, 2024-03 or 2024-03-31.`, offset);
    return { kind: 'date', field: field as DateField, period: value };
  }

  private quoted(): string | undefined {
    const offset = this.at;
    const quoted = this.take(QUOTED) as (string | undefined)[] | null;
    if (!quoted && this.take(QUOTE)) throw new QueryError('this quotation mark is never closed.', offset);
    const text = quoted?.[1]?.replace(/\\(["\\])/g, '$1') ?? quoted?.[2];
    if (text?.trim() === '') throw new QueryError('these quotation marks hold nothing.', offset);
    return text;
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text);
    if (match) this.at = pattern.lastIndex;
    return match;
  }
}

function wordClause(word: string, offset: number): Clause {
  const star = word.indexOf('*');
  if (star >= 0) {
    const text = word.slice(0, star);
    if (star === word.length - 1 && HAS_LETTER.test(text)) return { kind: 'prefix', text };
    throw new QueryError('a star can only end a word. Put the word in quotes to find a star.', offset + star);
  }
  const fuzzy = /^(.+)~(\d*)$/.exec(word);
  if (!fuzzy) return { kind: 'words', text: word };
  const [, text, edits] = fuzzy;
  if (Number(edits) > QUERY_LIMITS.edits)
    throw new QueryError(`at most ${QUERY_LIMITS.edits} letters may differ.`, offset + text.length);
  return { kind: 'fuzzy', text, ...(edits && { edits: Number(edits) }) };
}

function isInCalendar(period: string): boolean {
  return new Date(period).toISOString().startsWith(period);
}
