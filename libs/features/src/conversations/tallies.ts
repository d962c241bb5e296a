import {
  type Correspondent,
  type Exchange,
  PARTIES_LISTED,
  type Party,
  type Thread,
} from '@trails/contracts';
import { type CaseGraph, compareText } from '@trails/graph';
import { FRAGMENTS_PER_STEP, type Work } from '../off-loop';
import { fragmentsOf } from './case-messages';
import type { Letter } from './correspondence';

type Seen = Pick<Exchange, 'first' | 'last'>;
export type Chosen = Partial<Record<'from' | 'to' | 'with', Party>>;

/** Letters come earliest first. */
function see(seen: Seen, { message }: Letter): void {
  seen.last = message.written.date ?? seen.last;
  seen.first ??= seen.last;
}

export function describeThread(graph: CaseGraph, letters: Letter[], matchCount: number): Thread {
  const seen: Seen = { first: null, last: null };
  const [senders, parties] = [new Set<Party>(), new Set<Party>()];
  for (const letter of letters) {
    see(seen, letter);
    if (letter.from) senders.add(letter.from);
    for (const party of letter.from ? [letter.from, ...letter.to] : letter.to) parties.add(party);
  }
  return {
    id: graph.fragments.id(fragmentsOf(letters[0].message)[0]),
    subject: letters.find(({ message }) => message.written.topic)?.message.written.subject ?? null,
    messageCount: letters.length,
    matchCount,
    senders: [...senders].slice(0, PARTIES_LISTED),
    partyCount: parties.size,
    ...seen,
  };
}

/** `letters` are not yet narrowed to the chosen people, so that what was sent back is counted too. */
export function* countExchanges(letters: Letter[], chosen: Chosen): Work<Exchange[]> {
  const bySender = new Map<Party, Map<Party, Exchange>>();
  for (const letter of letters) {
    const { from } = letter;
    if (!from) continue;
    const sent = bySender.get(from) ?? new Map<Party, Exchange>();
    bySender.set(from, sent);
    for (const to of letter.to) {
      let exchange = sent.get(to);
      if (!exchange)
        sent.set(
          to,
          (exchange = { from, to, count: 0, aloneCount: 0, backCount: 0, first: null, last: null }),
        );
      exchange.count++;
      if (letter.to.length === 1) exchange.aloneCount++;
      see(exchange, letter);
    }
    yield;
  }
  const exchanges: Exchange[] = [];
  for (const [from, sent] of bySender) {
    if ((chosen.from ?? from) !== from) continue;
    for (const [to, exchange] of sent) {
      if ((chosen.to ?? to) !== to || (chosen.with && chosen.with !== from && chosen.with !== to)) continue;
      exchange.backCount = from === to ? 0 : (bySender.get(to)?.get(from)?.count ?? 0);
      exchanges.push(exchange);
    }
    yield;
  }
  return exchanges.sort((left, right) => right.count - left.count || right.aloneCount - left.aloneCount);
}

export function* countCorrespondents(
  letters: Letter[],
  role: 'sender' | 'recipient' | 'either',
): Work<Correspondent[]> {
  const counts = new Map<Party, Correspondent>();
  const add = (party: Party, letter: Letter, field: 'sentCount' | 'receivedCount'): void => {
    let count = counts.get(party);
    if (!count)
      counts.set(party, (count = { ...party, sentCount: 0, receivedCount: 0, first: null, last: null }));
    count[field]++;
    see(count, letter);
  };
  for (const [at, letter] of letters.entries()) {
    if (letter.from) add(letter.from, letter, 'sentCount');
    for (const party of letter.to) add(party, letter, 'receivedCount');
    if (at % FRAGMENTS_PER_STEP === 0) yield;
  }
  const size = ({ sentCount, receivedCount }: Correspondent): number =>
    (role === 'recipient' ? 0 : sentCount) + (role === 'sender' ? 0 : receivedCount);
  return [...counts.values()]
    .filter((count) => size(count) > 0)
    .sort((left, right) => size(right) - size(left) || compareText(left.label, right.label));
}
