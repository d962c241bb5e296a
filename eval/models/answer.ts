import { type Llm, objectsIn, UnusableReply } from '@trails/models';
import { z } from 'zod';

const replySchema = z.object({ answer: z.string() });

/** Has a model answer from retrieved passages, given oldest first. */
export function answerFrom(llm: Llm, question: string, passages: string[]): Promise<string> {
  const task = {
    prompt: 'answer/1',
    instructions:
      'Answer the question in a few words, from the passages alone, even where you know otherwise. ' +
      'They are in the order of their source: where two conflict, the later one holds.',
    material: { passages, question },
    reply: replySchema,
    expectedTokens: 30,
  };
  return llm.answer(task, [], (text) => {
    const reply = objectsIn(text, replySchema).at(-1);
    if (!reply) throw new UnusableReply('The reply held no answer.');
    return reply.answer;
  });
}

/** Substring exact match, after SQuAD's normalization: no case, punctuation or articles. */
export function matchesAsSubstring(given: string, answers: string[]): boolean {
  const normalize = (text: string): string =>
    text
      .toLowerCase()
      .replace(/[!-/:-@[-`{-~]/g, '')
      .replace(/\b(an?|the)\b/g, ' ')
      .replace(/\s+/g, ' ')
      .trim();
  return answers.map(normalize).some((answer) => answer !== '' && normalize(given).includes(answer));
}
