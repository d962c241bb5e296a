export type Split = 'train' | 'test';

/** All that a method may see of a question. */
export interface Query {
  id: string;
  text: string;
}

export interface Question extends Query {
  /** The relevant passages by id, with their grades. Empty where the set has none for it. */
  gold: Map<string, number>;
  /** A passage that holds one of these holds the answer. Empty where the set lists none. */
  answers: string[];
  hops: number | undefined;
}

/** A line of a BEIR `corpus.jsonl`. */
export interface CorpusRecord {
  _id: string;
  title?: string;
  text: string;
  metadata?: Record<string, unknown>;
}

/** Passages, and the questions that are asked of them. Most sets are one haystack. */
export interface Haystack {
  records: CorpusRecord[];
  questions: Question[];
}

export interface QuestionSet {
  name: string;
  haystacks: Haystack[];
}

/** The data given to the harness is at fault. The message is meant for the person who gave it. */
export class DataError extends Error {}

export function questionsOf(set: QuestionSet): Question[] {
  return set.haystacks.flatMap(({ questions }) => questions);
}

export function onlyHaystack({ name, haystacks }: QuestionSet): Haystack {
  if (haystacks.length === 1) return haystacks[0];
  throw new DataError(
    `${name} has ${haystacks.length} haystacks, and this measurement needs a single corpus.`,
  );
}

export function isMultiHop(set: QuestionSet): boolean {
  const questions = questionsOf(set);
  return 2 * questions.filter(({ hops = 1 }) => hops > 1).length > questions.length;
}

/** Compares texts, since two sets may use the same ids for different questions. */
export function assertDisjoint(purpose: string, used: readonly Query[], scored: readonly Query[]): void {
  const plain = ({ text }: Query): string => text.trim().replace(/\s+/g, ' ').toLowerCase();
  const scoredTexts = new Set(scored.map(plain));
  const shared = used.find((question) => scoredTexts.has(plain(question)));
  if (shared) throw new DataError(`Question ${shared.id} is used for ${purpose} and is also scored.`);
}
