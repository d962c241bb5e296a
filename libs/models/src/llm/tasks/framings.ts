import type { Cost } from '@trails/contracts';
import { z } from 'zod';
import { UnusableReply, type Llm, type Task } from '../llm';
import { objectsIn } from '../objects-in';
import { areDistinct, modelText } from './model-text';

export const framingsSchema = z.array(modelText(300)).length(3).refine(areDistinct);
const replySchema = z.object({ framings: framingsSchema });

export function framingsTask(hypothesis: string): Task {
  return {
    prompt: 'framings/2',
    instructions:
      'An investigator will search documents by keyword for evidence on a hypothesis or question. Split it into ' +
      'three different short search phrases. If it describes a person or thing without naming them, the first is ' +
      'that description, copied word for word from "the" on; the second is what it asks about them; and the ' +
      'third asks that in the words a record would use. Otherwise: one that restates it in the words a record ' +
      'would use, one for the step or mechanism that would connect its parts, and one for evidence that would ' +
      'count against it. Keep its names and its language. Invent no names or facts.',
    material: { hypothesis },
    reply: replySchema,
    expectedTokens: 100,
  };
}

export function estimateFramings(llm: Llm, hypothesis: string): Promise<Cost> {
  return llm.estimateAnswer(framingsTask(hypothesis));
}

export function proposeFramings(llm: Llm, hypothesis: string): Promise<string[]> {
  return llm.answer(framingsTask(hypothesis), [], (text) => {
    const reply = objectsIn(text, replySchema).at(-1);
    if (!reply) throw new UnusableReply('The reply did not hold three different framings.');
    return reply.framings;
  });
}
