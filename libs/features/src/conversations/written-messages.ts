import { bodyStartOf } from '@trails/contracts';
import { isReply, topicOf } from '@trails/documents';
import { type CaseGraph, type Passage, ROW } from '@trails/graph';
import { type DocumentRange, FRAGMENTS_PER_STEP, oncePerDocument, type Work } from '../off-loop';
import { mayBeMessage, readRowMessage } from './row-message';

/** A message as one document has it. */
export interface WrittenMessage {
  kind: 'mail' | 'chat' | 'row';
  /** Of its passages, within the document. */
  positions: number[];
  /** How many of them are only headers. */
  headerCount: number;
  date?: string;
  subject?: string;
  topic: string;
  sender?: string;
  recipients: string[];
  /** Where the file itself says which conversation it belongs to. */
  thread?: string;
  /** It answers or passes on an earlier message, which only its subject tells. */
  follows: boolean;
  isQuoted: boolean;
  /** The first words of its text, without the marks and line breaks that quoting changes. */
  opening: string;
}

const OPENING_LENGTH = 80;
const OPENS_A_MAIL = /^(?:From|To|Date|Subject): /;

function openingOf(text: string): string {
  return text
    .slice(0, 4 * OPENING_LENGTH)
    .replace(/[\0-/:-@[-`{-\xa0]+/g, '')
    .slice(0, OPENING_LENGTH);
}

function begin(kind: WrittenMessage['kind'], passage: Partial<Passage>): WrittenMessage {
  const { date, title: subject, source: sender, recipients = [], isQuoted = false } = passage;
  const topic = topicOf(subject);
  // A mail that has lost its references is filed under its subject.
  const isFiled = kind === 'mail' && passage.thread === topic;
  const [thread, follows] = [isFiled ? undefined : passage.thread, isFiled || isReply(subject)];
  return {
    kind,
    positions: [],
    headerCount: 0,
    date,
    subject,
    topic,
    sender,
    recipients,
    thread,
    follows,
    isQuoted,
    opening: '',
  };
}

/** An answer typed between quoted lines is still one message. */
function* readMail({ fragments }: CaseGraph, { first, end }: DocumentRange): Work<WrittenMessage[]> {
  const byVoice = new Map<string, WrittenMessage>();
  for (let index = first; index < end; index++) {
    const passage = fragments.passageOnce(index);
    const voice = `${passage.isQuoted} ${passage.date} ${passage.source}`;
    const message = byVoice.get(voice) ?? begin('mail', passage);
    byVoice
      .set(voice, message)
      .get(voice)!
      .positions.push(index - first);
    if (!message.opening) {
      message.opening = openingOf(passage.text.slice(bodyStartOf(passage.text)));
      if (!message.opening) message.headerCount++;
    }
    if (index % FRAGMENTS_PER_STEP === 0) yield;
  }
  const messages = [...byVoice.values()];
  // The reader gives a quoted message the thread of the one that carries it.
  for (const message of messages.slice(1)) message.thread = undefined;
  return messages;
}

function continuesChat(earlier: Passage, { locator, source, date, text }: Passage): boolean {
  if (locator.row !== undefined) return locator.row === earlier.locator.row;
  return source === earlier.source && date === earlier.date && !text.slice(0, 200).includes(`${source}:`);
}

function* readChat({ fragments }: CaseGraph, { first, end }: DocumentRange): Work<WrittenMessage[]> {
  const messages: WrittenMessage[] = [];
  let earlier: Passage | undefined;
  for (let index = first; index < end; index++) {
    if (index % FRAGMENTS_PER_STEP === 0) yield;
    const passage = fragments.passageOnce(index);
    if (passage.thread === undefined) continue;
    if (!earlier || !continuesChat(earlier, passage))
      messages.push({ ...begin('chat', passage), opening: openingOf(passage.text) });
    messages.at(-1)!.positions.push(index - first);
    earlier = passage;
  }
  return messages;
}

function* readRows({ fragments }: CaseGraph, { first, end }: DocumentRange): Work<WrittenMessage[]> {
  const messages: WrittenMessage[] = [];
  const placeOf = ({ locator }: Passage): string => `${locator.sheetNumber} ${locator.page} ${locator.row}`;
  const passageAt = (index: number): Passage | undefined =>
    index < end ? fragments.passageOnce(index) : undefined;
  for (let index = first, next = passageAt(index); next;) {
    // A long row is cut into several passages.
    const [passage, texts, positions]: [Passage, string[], number[]] = [next, [], []];
    do {
      texts.push(next.text);
      positions.push(index - first);
      next = passageAt(++index);
      if (index % FRAGMENTS_PER_STEP === 0) yield;
    } while (next && passage.locator.row !== undefined && placeOf(next) === placeOf(passage));
    const row =
      passage.locator.row !== undefined && mayBeMessage(passage.text) && readRowMessage(texts.join(' '));
    if (!row) continue;
    const message = begin('row', {
      date: passage.date,
      title: row.subject,
      source: row.sender,
      recipients: row.recipients,
    });
    messages.push(Object.assign(message, { positions, opening: openingOf(row.body) }));
  }
  return messages;
}

export const messagesOfDocument = oncePerDocument(function* (graph, range): Work<WrittenMessage[]> {
  const { passages, shapes } = range.segment;
  // Much quicker than parsing each passage of a document that has no messages.
  const bytes = Buffer.from(passages.bytes.buffer, passages.bytes.byteOffset, passages.bytes.length);
  if (bytes.includes(',"thread":"')) {
    const isMail = OPENS_A_MAIL.test(graph.fragments.passage(range.first).text);
    return yield* (isMail ? readMail : readChat)(graph, range);
  }
  const hasSenders =
    shapes.includes(ROW) && ['rom', 'ROM', 'ender', 'ENDER'].some((part) => bytes.includes(part));
  return hasSenders ? yield* readRows(graph, range) : [];
});
