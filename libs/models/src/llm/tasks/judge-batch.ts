import { MAX_QUOTE_LENGTH } from '@trails/contracts';
import { z } from 'zod';
import type { Readable } from '../../readable';
import type { Task } from '../llm';
import { objectsIn } from '../objects-in';
import { cut, modelText, SHOWN_CHARACTERS } from './model-text';

export const JUDGE_PROMPT = 'judge/2';
export const TOP_GRADE = 4;
const TOKENS_PER_VERDICT = 90;

/** Small models quote numbers and capitalize words. */
const loosely = (value: unknown): unknown =>
  typeof value !== 'string' ? value : /^\d$/.test(value) ? Number(value) : value.trim().toLowerCase();

const verdictSchema = z.object({
  rationale: modelText(300),
  relevance: z.preprocess(loosely, z.int().min(0).max(TOP_GRADE)),
  stance: z.preprocess(loosely, z.enum(['supports', 'contradicts', 'neutral'])),
  // It is kept only where it is found in the fragment, so a bad one spoils nothing else.
  quote: z
    .string()
    .max(2 * MAX_QUOTE_LENGTH)
    .catch(''),
});
export type Verdict = z.output<typeof verdictSchema>;

export interface Framed {
  hypothesis: string;
  framings: string[];
}

/** A model sees labels, never ids, so nothing that it says can name a fragment outside its batch. */
const labelsFor = (count: number): string[] => Array.from({ length: count }, (_, at) => `F${at + 1}`);

function labelledSchema(count: number): z.ZodType<Verdict & { id: string }> {
  return z.object({ id: z.enum(labelsFor(count)), ...verdictSchema.shape });
}

export function judgeTask(framed: Framed, batch: Pick<Readable, 'text'>[]): Task {
  const labels = labelsFor(batch.length);
  return {
    prompt: JUDGE_PROMPT,
    instructions:
      "Judge each fragment of evidence, once, against an investigator's hypothesis or question. Give a " +
      'rationale of one short sentence. Grade its relevance: 0 unrelated, 1 background, 2 bears on a part, ' +
      '3 a needed step toward the answer, even if it shares no words with it, 4 decisive. Evidence against is ' +
      'as relevant as evidence for. Its stance is "supports" or "contradicts" only if what it says makes the ' +
      'hypothesis more or less likely; otherwise, and for an open question, it is "neutral". As its quote, ' +
      'copy the few words of the fragment that answer, letter for letter; give "" if none do.',
    material: {
      ...framed,
      fragments: batch.map(({ text }, at) => ({ id: labels[at], text: cut(text, SHOWN_CHARACTERS) })),
    },
    reply: z.object({ judgements: z.array(labelledSchema(batch.length)).length(batch.length) }),
    expectedTokens: TOKENS_PER_VERDICT * batch.length,
  };
}

/** The verdict on each fragment of the batch. One that was judged twice, in two ways, has none. */
export function readVerdicts(reply: string, count: number): (Verdict | undefined)[] {
  const given = objectsIn(reply, labelledSchema(count));
  return labelsFor(count).map((label) => {
    const [first, ...repeats] = given.filter(({ id }) => id === label);
    if (!first) return undefined;
    const { id: _label, ...verdict } = first;
    const agree = repeats.every(
      ({ relevance, stance }) => relevance === first.relevance && stance === first.stance,
    );
    return agree ? verdict : undefined;
  });
}
