import { compareText } from '@trails/graph';
import { ballotsOf, isFor, lastWordOf, type Source, voterOf } from './votes';

/** Marks under questions less alike than this may well differ, and hardly steer each other's runs. */
export const DISSENT_LIKENESS = 7000;
const LEAST_LONE_MARKS = 3;

/**
 * The people who stand alone on several of the targets that others have judged too, and on at least half of them.
 * Of two who contradict each other, both do: no count can say which is right.
 */
export function loneDissenters(marks: Source[]): string[] {
  const tallies = new Map<string, { shared: number; lone: number }>();
  for (const { votes } of ballotsOf(marks)) {
    const words = [...new Set(votes.map(voterOf))].flatMap((personId) => lastWordOf(votes, personId) ?? []);
    if (words.length < 2) continue;
    for (const word of words) {
      const { shared = 0, lone = 0 } = tallies.get(voterOf(word)) ?? {};
      const isAlone = words.every((other) => other === word || isFor(other) !== isFor(word));
      tallies.set(voterOf(word), { shared: shared + 1, lone: lone + Number(isAlone) });
    }
  }
  return [...tallies]
    .filter(([, { shared, lone }]) => lone >= LEAST_LONE_MARKS && 2 * lone >= shared)
    .map(([personId]) => personId)
    .sort(compareText);
}
