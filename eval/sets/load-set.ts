import { statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { loadBeir } from './beir';
import { loadLongMemEval } from './longmemeval';
import { type CorpusRecord, DataError, type QuestionSet, type Split } from './question-set';

/** A BEIR folder, or LongMemEval's file, all of which is test. A set that lacks the split has no haystacks. */
export async function loadSet(path: string, split: Split): Promise<QuestionSet> {
  const entry = statSync(path, { throwIfNoEntry: false });
  if (!entry) throw new DataError(`${path} does not exist.`);
  const name = basename(resolve(path), '.json');
  if (entry.isDirectory()) return { name, haystacks: await loadBeir(path, split) };
  return { name, haystacks: split === 'test' ? await loadLongMemEval(path) : [] };
}

/** Real evidence has no titles. A folded title is joined by a space alone, so nothing marks where it ends. */
export const TITLE_STYLES = {
  kept: (record: CorpusRecord): CorpusRecord => record,
  folded: ({ title, ...record }: CorpusRecord): CorpusRecord => ({
    ...record,
    text: title ? `${title} ${record.text}` : record.text,
  }),
  dropped: ({ title, ...record }: CorpusRecord): CorpusRecord => record,
};
export type TitleStyle = keyof typeof TITLE_STYLES;

export function hasTitles({ haystacks }: QuestionSet): boolean {
  return haystacks.some(({ records }) => records.some(({ title }) => title));
}

export function withTitles(set: QuestionSet, style: TitleStyle): QuestionSet {
  return {
    name: style === 'kept' ? set.name : `${set.name}, titles ${style}`,
    haystacks: set.haystacks.map(({ records, questions }) => ({
      records: records.map(TITLE_STYLES[style]),
      questions,
    })),
  };
}
