import type { Entities, Entity } from '../entities/entities';
import { PART } from '../entities/reading/cues';
import { ROW } from '../segment/segment';
import { SENTENCE_END, type Span, splitAfter } from '../text/sentences';
import { tokenize } from '../text/tokenizer';

/** Who stands where in one fragment. */
export interface Scene {
  date?: string;
  isRow: boolean;
  length: number;
  /** Those that its text names, outside any mail header. */
  named: Set<Entity>;
  sentences: Sentence[];
  message?: Message;
}

export interface Sentence extends Span {
  named: Set<Entity>;
  /** Its stems, without the small words. They are worked out when first asked for. */
  terms: () => Set<string>;
}

export interface Message {
  /** The same for every passage of one message, and for each copy of it. */
  key: string;
  sender?: Entity;
  /** Empty in the later passages of a message. */
  recipients: Set<Entity>;
  /** Also those who are no entity. */
  recipientCount: number;
  /** The part of this fragment that gives the sender and the recipients, if it has one. */
  header?: Span;
}

/** A passage is far shorter. One record can be a megabyte, and then ties only what its start names. */
const MOST_READ = 8000;
const HEADER_LINE = /^[ \t>]*(?:From|To|Cc|Bcc|Sent by):.*(?:\n.*[@/;].*[,;] *$)*/gim;
const HEADER_CELL = /(?<=^|; )(from|sender|to|cc|bcc|recipients?): (.*?)(?=; [^;:@]{1,40}: |$)/gi;
/** The mail system's own words: a forwarding rule, and the "/Sales/Brandt@Brandt" after a name. */
const ROUTING = /^.{0,40}-{5} ?Forwarded by .*|(?<=\p{L})(?:\/[\p{L}&_]{1,30}){1,4}@\S+/gmu;
/** A sentence with so many addresses is a list of recipients that has lost its label. */
const ADDRESSES_IN_A_LIST = 3;
const SENDER_COLUMN = /^(from|sender)$/i;

const blanked = (text: string): string => ' '.repeat(text.length);

export function readScene(entities: Entities, fragment: number): Scene {
  const { fragments } = entities.graph;
  const passage = fragments.passage(fragment);
  const text = passage.text.slice(0, MOST_READ);
  const isRow = fragments.shapes[fragment] === ROW;
  const headers = [...text.matchAll(isRow ? HEADER_CELL : HEADER_LINE)];
  const recipients = passage.recipients ?? (isRow ? recipientsInCells(headers) : []);
  const isMessage = recipients.length > 0 || passage.thread !== undefined;
  // Those who stand side by side in a list of recipients have not been named together.
  const body =
    isRow && !isMessage
      ? text
      : text.replace(isRow ? HEADER_CELL : HEADER_LINE, blanked).replace(ROUTING, blanked);
  const units = isRow ? [{ start: 0, end: body.length }] : splitAfter(body, SENTENCE_END);
  const sentences = units.flatMap((span) => {
    const words = body.slice(span.start, span.end);
    const isList = !isRow && text.slice(span.start, span.end).split('@').length > ADDRESSES_IN_A_LIST;
    const named = new Set(isList || words.trim() === '' ? [] : entities.inText(fragment, words));
    let stems: Set<string> | undefined;
    const terms = (): Set<string> => (stems ??= new Set(tokenize(words).terms.filter(Boolean)));
    return named.size === 0 ? [] : { ...span, named, terms };
  });
  const sender = passage.source ?? headers.find(([, column]) => SENDER_COLUMN.test(column))?.[2];
  const last = headers.at(-1);
  return {
    date: passage.date,
    isRow,
    length: text.length,
    named: new Set(sentences.flatMap(({ named }) => [...named])),
    sentences,
    message: isMessage
      ? {
          key: `${sender} ${passage.date ?? (isRow ? fragment : fragments.segmentOf[fragment])}`,
          sender:
            entities.inFragment(fragment, PART.sender).at(0) ??
            (sender === undefined ? undefined : entities.named(sender, fragment)),
          recipients: new Set(entities.inFragment(fragment, PART.recipient)),
          recipientCount: recipients.length,
          header: last && { start: headers[0].index, end: last.index + last[0].length },
        }
      : undefined,
  };
}

/** A row with a sender and recipients is a message. "From" and "To" of a journey or a payment have no address. */
function recipientsInCells(cells: RegExpExecArray[]): string[] {
  return cells
    .filter(([, column]) => !SENDER_COLUMN.test(column))
    .flatMap(([, , value]) => value.match(/[^\s,;<>"]+@[^\s,;<>"]+/g) ?? []);
}
