import type { Party } from '@trails/contracts';
import type { Entities } from '@trails/graph';
import { FRAGMENTS_PER_STEP, type Work } from '../off-loop';
import type { CaseMessage, CaseMessages } from './case-messages';
import { Parties } from './parties';

/** A message with its people and its thread. */
export interface Letter {
  message: CaseMessage;
  from?: Party;
  /** Without the sender, unless it went to nobody else. */
  to: Party[];
  /** Earliest first. The same array for all of its letters. */
  thread: Letter[];
}

export interface Correspondence {
  /** Earliest first. */
  letters: Letter[];
  parties: Parties;
  letterAt(fragment: number): Letter | undefined;
}

/** A reply that only its subject ties to a message comes within this time. */
const REPLY_WITHIN_MS = 60 * 86_400_000;

/** A chat's export may name no members. Between two, each writes to the other; more write to the group. */
function addressChats(letters: Letter[], parties: Parties): void {
  const chats = letters.filter(({ message: { written } }) => written.kind === 'chat' && !written.isQuoted);
  const speakers = new Map<string | undefined, Set<Party>>();
  for (const { message, from } of chats) {
    const { thread } = message.written;
    if (from) speakers.set(thread, (speakers.get(thread) ?? new Set<Party>()).add(from));
  }
  for (const letter of chats.filter(({ from, to }) => from && to.length === 0)) {
    const { thread, subject } = letter.message.written;
    const all = speakers.get(thread)!;
    letter.to =
      all.size === 2
        ? [...all].filter((each) => each !== letter.from)
        : [parties.group(subject ?? thread ?? '')];
  }
}

function* gatherThreads({ all }: CaseMessages, letters: Map<CaseMessage, Letter>): Work<void> {
  const parents = new Map<CaseMessage, CaseMessage>();
  const rootOf = (message: CaseMessage): CaseMessage => {
    let root = message;
    while (parents.has(root)) root = parents.get(root)!;
    if (root !== message) parents.set(message, root);
    return root;
  };
  const join = (message: CaseMessage, other: CaseMessage | undefined): void => {
    const [own, its] = [rootOf(message), other && rootOf(other)];
    if (its && own !== its) parents.set(own, its);
  };

  const byThread = new Map<string, CaseMessage>();
  for (const [at, message] of all.entries()) {
    const { thread } = message.written;
    for (const other of [message.original, message.carrier, thread ? byThread.get(thread) : undefined])
      join(message, other);
    if (thread) byThread.set(thread, message);
    if (at % FRAGMENTS_PER_STEP === 0) yield;
  }

  // Unrelated people share subjects such as "Invoice", so a reply joins only a message that its sender had part in.
  const latest = new Map<string, Map<Party, CaseMessage>>();
  const answered = new Set(all.filter(({ written }) => written.follows).map(({ written }) => written.topic));
  for (const { message, from, to } of letters.values()) {
    const { topic, follows, thread, kind } = message.written;
    const isText = kind === 'row' && !topic;
    if (kind === 'chat' || !(isText || (topic && answered.has(topic)))) continue;
    // Rows with no subject are text messages: those between the same people are one conversation.
    const key = isText
      ? [from, ...to]
          .map((party) => party?.id)
          .sort()
          .join()
      : topic;
    const parts = latest.get(key) ?? new Map<Party, CaseMessage>();
    const earlier = from && parts.get(from);
    if (isText || (follows && !thread && earlier && message.instant - earlier.instant <= REPLY_WITHIN_MS))
      join(message, earlier);
    for (const party of from ? [from, ...to] : to) parts.set(party, message);
    latest.set(key, parts);
    yield;
  }

  for (const letter of letters.values()) {
    // A root may be a copy, whose original is in the same thread.
    const root = rootOf(letter.message);
    letter.thread = letters.get(root.original ?? root)!.thread;
  }
  for (const letter of letters.values()) letter.thread.push(letter);
}

export function* readCorrespondence(
  messages: CaseMessages,
  entities: Pick<Entities, 'named' | 'find'>,
): Work<Correspondence> {
  const parties = new Parties(entities);
  const byMessage = new Map<CaseMessage, Letter>();
  for (const message of messages.distinct) {
    const { sender, recipients } = message.written;
    const from = sender ? parties.of(sender) : undefined;
    const to = new Set(recipients.map((recipient) => parties.of(recipient)));
    if (from && to.size > 1) to.delete(from);
    byMessage.set(message, { message, from, to: [...to], thread: [] });
    yield;
  }
  const letters = [...byMessage.values()];
  addressChats(letters, parties);
  yield* gatherThreads(messages, byMessage);
  const letterAt = (fragment: number): Letter | undefined => {
    const message = messages.byFragment[fragment];
    return message && byMessage.get(message.original ?? message);
  };
  return { letters, parties, letterAt };
}
