import { hash } from 'node:crypto';
import type { Topic } from '@trails/contracts';
import { compareText } from '@trails/graph';
import type { WeightedCue } from '@trails/swarm';

const TOPIC_TERMS = 24;
const TERM_HASH_DIGITS = 12;

/** The salt is the case's own, so that a reader of the ledger cannot test guesses at its words. */
export function saltedHash(salt: string, kind: string, value: string): string {
  return hash('sha256', `${kind} ${salt} ${value}`);
}

/** A question and its framings as weighted terms. */
export function topicOf(salt: string, cues: readonly WeightedCue[]): Topic {
  return cues
    .filter(({ weight }) => weight > 0)
    .sort((left, right) => right.weight - left.weight)
    .slice(0, TOPIC_TERMS)
    .map(({ kind, key, weight }): Topic[number] => [
      saltedHash(salt, kind, key).slice(0, TERM_HASH_DIGITS),
      weight,
    ])
    .sort(([left], [right]) => compareText(left, right));
}
