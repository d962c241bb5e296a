import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode, parseJsonLines } from '@trails/documents';
import { z } from 'zod';
import { type CorpusRecord, DataError, type Haystack, type Question, type Split } from './question-set';

const idSchema = z.union([z.string(), z.number()]).transform(String);

const recordSchema = z.object({
  _id: idSchema,
  title: z
    .string()
    .nullish()
    .transform((title) => title ?? undefined),
  text: z.string(),
  metadata: z.record(z.string(), z.unknown()).optional(),
});

const querySchema = z.object({
  _id: idSchema,
  text: z.string(),
  metadata: z
    .object({
      split: z.string().optional(),
      answers: z.array(z.coerce.string()).optional(),
      hops: z.number().nullish(),
      haystack: z.string().optional(),
    })
    .default({}),
});

/**
 * A split's questions are those in its qrels, and those whose `metadata.split` names it. Where passages
 * and questions have a `metadata.haystack`, each question is asked of its own passages only.
 */
export async function loadBeir(folder: string, split: Split): Promise<Haystack[]> {
  const qrels = await readQrels(join(folder, 'qrels', `${split}.tsv`));
  const haystacks = new Map<unknown, Haystack>();
  for (const { _id: id, text, metadata } of await readLines(join(folder, 'queries.jsonl'), querySchema)) {
    if (!qrels.has(id) && metadata.split !== split) continue;
    const question: Question = {
      id,
      text,
      gold: qrels.get(id) ?? new Map<string, number>(),
      answers: metadata.answers ?? [],
      hops: metadata.hops ?? undefined,
    };
    if (!haystacks.has(metadata.haystack)) haystacks.set(metadata.haystack, { records: [], questions: [] });
    haystacks.get(metadata.haystack)!.questions.push(question);
  }
  if (haystacks.size === 0) return [];
  const records: CorpusRecord[] = await readLines(join(folder, 'corpus.jsonl'), recordSchema);
  for (const record of records) {
    haystacks.get(undefined)?.records.push(record);
    if (record.metadata?.haystack) haystacks.get(record.metadata.haystack)?.records.push(record);
  }
  return [...haystacks.values()];
}

export async function readLines<Schema extends z.ZodType>(
  path: string,
  schema: Schema,
): Promise<z.output<Schema>[]> {
  if (!existsSync(path)) throw new DataError(`${path} is missing, so this is not a BEIR folder.`);
  const { records, faults } = parseJsonLines(await decode(readFileSync(path)));
  if (faults.length > 0) throw new DataError(`${path}: ${faults[0].message}`);
  return records.map(({ value, place }) => {
    const parsed = schema.safeParse(value);
    if (!parsed.success) throw new DataError(`${path}, line ${place.line}: ${z.prettifyError(parsed.error)}`);
    return parsed.data;
  });
}

/** A grade of 0 says that a passage was judged and is not relevant. */
async function readQrels(path: string): Promise<Map<string, Map<string, number>>> {
  const qrels = new Map<string, Map<string, number>>();
  const lines = existsSync(path) ? (await decode(readFileSync(path))).split(/\r?\n/) : [];
  lines.forEach((line, index) => {
    const [question, passage, gradeText, ...rest] = line.split('\t');
    const grade = Number.parseFloat(gradeText);
    if (line.trim() === '' || (index === 0 && gradeText !== undefined && Number.isNaN(grade))) return;
    if (Number.isNaN(grade) || rest.length > 0) {
      throw new DataError(
        `${path}, line ${index + 1}: expected query-id, corpus-id and score, between tabs.`,
      );
    }
    if (!qrels.has(question)) qrels.set(question, new Map());
    if (grade > 0) qrels.get(question)!.set(passage, grade);
  });
  return qrels;
}
