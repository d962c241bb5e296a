import { cutAtTurns, joinScraps, toPassage, type Turn } from '../conversation/voices';
import { label } from '../text/clean';
import type { Extraction } from '../types';

const PREFIX =
  /^(?:\[[^\]]{1,40}\] ?)?(?:re|fwd?|aw|wg|tr|rv|res|enc|sv|vs|vb|antw|odp|r|i|回复|答复|转发)(?:\[\d+\])? ?[:：] ?/i;
const MESSAGE_ID = /<([^<>\s]+)>/;

export interface ThreadHeaders {
  subject?: string;
  messageId?: string;
  inReplyTo?: string;
  references?: string;
}

export function isReply(subject: string | undefined): boolean {
  return PREFIX.test(subject ?? '');
}

/** A subject without its "Re:" and "Fwd:", in lower case. */
export function topicOf(subject: string | undefined): string {
  let topic = label(subject) ?? '';
  while (isReply(topic)) topic = topic.replace(PREFIX, '');
  return topic.toLowerCase();
}

/** Cuts a message's passages where their author changes, and tells each its author and its conversation. */
export function withAuthors(extraction: Extraction, turns: Turn[], headers: ThreadHeaders): Extraction {
  const quotes = turns.some(({ voice }) => voice.isQuoted && voice.recipients);
  const thread = threadOf(headers, quotes);
  for (const { voice } of turns) voice.thread = thread;
  const pieces = joinScraps(cutAtTurns(extraction, turns).flat());
  return { ...extraction, passages: pieces.map((piece) => toPassage(extraction.text, piece)) };
}

/**
 * The id of the conversation's first message. A reply or a forward that has lost its references is known by
 * its subject. A first message is not, since unrelated ones share subjects such as "Invoice".
 */
function threadOf(headers: ThreadHeaders, quotes: boolean): string | undefined {
  const idOf = (header = ''): string | undefined => label(MESSAGE_ID.exec(header)?.[1]);
  const earlier = idOf(headers.references) ?? idOf(headers.inReplyTo);
  if (earlier) return earlier;
  const follows = quotes || isReply(label(headers.subject));
  const bySubject = topicOf(headers.subject) || undefined;
  return follows ? (bySubject ?? idOf(headers.messageId)) : (idOf(headers.messageId) ?? bySubject);
}
