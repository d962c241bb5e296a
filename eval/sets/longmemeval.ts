import { createReadStream } from 'node:fs';
import { JSONParser } from '@streamparser/json';
import { messageOf } from '@trails/documents';
import { z } from 'zod';
import { type CorpusRecord, DataError, type Haystack } from './question-set';

const itemSchema = z
  .object({
    question_id: z.string(),
    question: z.string(),
    haystack_session_ids: z.array(z.string()),
    haystack_dates: z.array(z.string()),
    haystack_sessions: z.array(z.array(z.object({ role: z.string(), content: z.string() }))),
    answer_session_ids: z.array(z.string()),
  })
  .refine((item) => item.haystack_sessions.length === item.haystack_session_ids.length, {
    message: 'It has not one id for each session',
  });

/** Reads LongMemEval's official JSON file, an item at a time: the larger one fits in no string. */
export async function loadLongMemEval(path: string): Promise<Haystack[]> {
  const haystacks: Haystack[] = [];
  const parser = new JSONParser({ paths: ['$.*'], keepStack: false });
  parser.onValue = ({ value }) => {
    const parsed = itemSchema.safeParse(value);
    if (!parsed.success) throw new Error(`Item ${haystacks.length + 1}: ${z.prettifyError(parsed.error)}`);
    haystacks.push(toHaystack(parsed.data));
  };
  try {
    for await (const chunk of createReadStream(path)) parser.write(chunk as Buffer);
    if (!parser.isEnded) throw new Error('It ends early.');
  } catch (error) {
    throw new DataError(`${path} is not a LongMemEval file. ${messageOf(error)}`);
  }
  return haystacks;
}

/** A passage is a whole session. An abstention question, marked `_abs`, has no evidence to find. */
function toHaystack(item: z.infer<typeof itemSchema>): Haystack {
  const sessions = new Map<string, CorpusRecord>();
  item.haystack_sessions.forEach((turns, index) => {
    const _id = item.haystack_session_ids[index];
    const text = turns.map(({ role, content }) => `${role}: ${content}`).join('\n');
    // The file writes "2023/05/20 (Sat) 02:21".
    const date = item.haystack_dates[index]?.replaceAll('/', '-').replace(/ \(\w+\) /, 'T');
    sessions.set(_id, { _id, text, metadata: { date } });
  });
  const goldIds = item.question_id.endsWith('_abs') ? [] : item.answer_session_ids;
  const gold = new Map(goldIds.map((id) => [id, 1]));
  return {
    records: [...sessions.values()],
    questions: [{ id: item.question_id, text: item.question, gold, answers: [], hops: undefined }],
  };
}
