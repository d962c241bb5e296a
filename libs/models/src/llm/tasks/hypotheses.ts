import { z } from 'zod';
import { UnusableReply, type Llm, type Task } from '../llm';
import { objectsIn } from '../objects-in';
import type { Claim } from './claims';
import { framingsSchema } from './framings';
import { areDistinct, modelText } from './model-text';

export const MOST_CLAIMS_SHOWN = 60;

const hypothesisSchema = z.object({ text: modelText(400), framings: framingsSchema });
export type ProposedHypothesis = z.output<typeof hypothesisSchema>;

const replySchema = z.object({
  hypotheses: z
    .array(hypothesisSchema)
    .length(3)
    .refine((all) => areDistinct(all.map(({ text }) => text))),
});

export function hypothesesTask(question: string, shown: Pick<Claim, 'claim' | 'reliability'>[]): Task {
  return {
    prompt: 'hypotheses/1',
    instructions:
      'From the claims, propose three competing answers to the question: each is one statement that evidence ' +
      'could refute, and no two can both be the whole truth. Give each three different short search phrases, ' +
      'its framings, one of them for evidence that would count against it.',
    material: { question, claims: shown.map(({ claim, reliability }) => ({ claim, reliability })) },
    reply: replySchema,
    expectedTokens: 400,
  };
}

export function proposeHypotheses(
  llm: Llm,
  question: string,
  claims: Claim[],
): Promise<ProposedHypothesis[]> {
  const shown = claims
    .toSorted((left, right) => right.reliability - left.reliability)
    .slice(0, MOST_CLAIMS_SHOWN);
  return llm.answer(
    hypothesesTask(question, shown),
    [...new Set(shown.map(({ documentId }) => documentId))],
    (text) => {
      const reply = objectsIn(text, replySchema).at(-1);
      if (!reply)
        throw new UnusableReply(
          'The reply did not hold three different hypotheses with three framings each.',
        );
      return reply.hypotheses;
    },
  );
}
