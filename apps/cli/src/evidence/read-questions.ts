import { readFileSync } from 'node:fs';
import { decode, messageOf, parseJsonLines } from '@trails/documents';
import { UsageError } from '../cli-error';

export interface Question {
  id: string;
  text: string;
}

/** Reads a BEIR `queries.jsonl`. Only the id and the text are kept: the rest may hold the answers. */
export async function readQuestions(path: string): Promise<Question[]> {
  let content: string;
  try {
    content = await decode(readFileSync(path));
  } catch (error) {
    throw new UsageError(`The questions in ${path} could not be opened: ${messageOf(error)}`);
  }
  const { records, faults } = parseJsonLines(content);
  if (faults.length > 0) throw new UsageError(`${path}: ${faults[0].message}`);
  if (records.length === 0) throw new UsageError(`${path} holds no questions.`);
  const ids = new Set<string>();
  return records.map(({ value, place }) => {
    const { _id, id, text } = (value ?? {}) as Record<string, unknown>;
    const given = _id ?? id;
    const name = typeof given === 'string' || typeof given === 'number' ? String(given) : '';
    if (!name || typeof text !== 'string') {
      throw new UsageError(`${path}: line ${place.line} should look like {"_id": "q1", "text": "Who ...?"}.`);
    }
    if (ids.has(name)) throw new UsageError(`${path}: line ${place.line} repeats the id "${name}".`);
    ids.add(name);
    return { id: name, text };
  });
}
