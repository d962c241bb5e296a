import type { Reader, SourceFile } from './types';
import { UnreadableError } from './unreadable-error';

export interface Format {
  /** As it reads in "This file could not be read as ...". */
  label: string;
  extensions: string[];
  /** Each format's library loads on first use, so that a search of text files starts quickly. */
  load(): Promise<{ read: Reader }>;
}

const PLAIN: Format = {
  label: 'text',
  extensions: ['txt', 'text', 'log'],
  load: () => import('./readers/plain'),
};

const FORMATS: Format[] = [
  PLAIN,
  { label: 'Markdown', extensions: ['md', 'markdown'], load: () => import('./readers/markdown') },
  { label: 'a table', extensions: ['csv', 'tsv', 'tab'], load: () => import('./readers/csv') },
  { label: 'JSON', extensions: ['json', 'jsonl', 'ndjson'], load: () => import('./readers/json') },
  { label: 'a Word document', extensions: ['docx', 'docm'], load: () => import('./readers/word') },
  { label: 'an Excel workbook', extensions: ['xlsx', 'xlsm'], load: () => import('./readers/workbook') },
];

export function formatOf({ name }: SourceFile): Format {
  const extension = /\.([^./\\]+)$/.exec(name)?.[1].toLowerCase();
  const format = extension ? FORMATS.find(({ extensions }) => extensions.includes(extension)) : PLAIN;
  if (!format) throw new UnreadableError('unsupported', `Files of type .${extension} cannot be read.`);
  return format;
}
