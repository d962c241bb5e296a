import { compareText } from '@trails/graph';
import { isFor, type Vote, voterOf } from './votes';

interface Candidate {
  id: string;
  amount: number;
  votes: Vote[];
}

/** The first of each queue, then the second of each, and so on. An item that has come already costs no turn. */
function takeInTurn<Item>(queues: Item[][], limit: number): Item[] {
  const taken = new Set<Item>();
  for (let open = queues.map((queue) => queue.values()); open.length > 0;) {
    open = open.filter((queue) => {
      let next = queue.next();
      while (!next.done && taken.has(next.value)) next = queue.next();
      return !next.done && taken.size < limit && taken.add(next.value);
    });
  }
  return [...taken];
}

export function largestFirst(left: Candidate, right: Candidate): number {
  return Math.abs(right.amount) - Math.abs(left.amount) || compareText(left.id, right.id);
}

/**
 * Where there are more biases than places, people take turns, each with the largest that they voted for. What one
 * leaves goes to the others. A person's own turns alternate, so their rejections cannot bury what they kept.
 */
export function sharePlaces<Each extends Candidate>(candidates: Each[], limit: number): Each[] {
  if (candidates.length <= limit) return candidates;
  const wishes = new Map<string, [drawing: Each[], repelling: Each[]]>();
  for (const candidate of candidates.toSorted(largestFirst)) {
    const backers = candidate.votes.filter((vote) => isFor(vote) === candidate.amount > 0).map(voterOf);
    for (const personId of new Set(backers)) {
      if (!wishes.has(personId)) wishes.set(personId, [[], []]);
      wishes.get(personId)![Number(candidate.amount < 0)].push(candidate);
    }
  }
  const people = [...wishes].sort(([left], [right]) => compareText(left, right));
  return takeInTurn(
    people.map(([, queues]) => takeInTurn(queues, limit)),
    limit,
  );
}
