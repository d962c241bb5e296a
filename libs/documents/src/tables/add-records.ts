import type { Locator } from '@trails/contracts';
import type { Passage } from '@trails/graph';
import { clean, label, singleLine } from '../text/clean';
import type { TextBuilder } from '../text/text-builder';
import { addTable, fieldsText } from './add-table';
import { readDateColumn } from './date-column';

export interface JsonRecord {
  value: unknown;
  place: Locator;
}

type JsonObject = Record<string, unknown>;

const TEXT_FIELDS = ['text', 'contents', 'content', 'body'];
const KEY_FIELDS = ['_id', 'id'];
const DATE_FIELDS = ['date', 'published_at', 'published', 'timestamp', 'created_at'];
const SOURCE_FIELDS = ['source', 'outlet', 'publisher', 'author'];
const PASSAGE_FIELDS = new Set([
  ...KEY_FIELDS,
  ...DATE_FIELDS,
  ...SOURCE_FIELDS,
  'title',
  'metadata',
  'reliability',
  'kind',
  'url',
]);

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Adds one passage for each JSON value: its `text` where it has one, and else its fields, like a table's row. */
export function addRecords(builder: TextBuilder, records: JsonRecord[]): void {
  let run: { names: string[]; rows: { cells: string[]; place: Locator }[] } = { names: [], rows: [] };
  const flush = (): void => {
    if (run.rows.length > 0) addTable(builder, run.rows, run.names);
    run = { names: [], rows: [] };
  };
  const dateTexts = records.map(({ value }) => (isObject(value) && pick(value, DATE_FIELDS)) || '');
  const { dates, warning } = readDateColumn('date', dateTexts);
  if (warning) builder.warn(warning);
  for (const [index, { value, place }] of records.entries()) {
    const passage = isObject(value) ? textPassage(value, place, dates[index]) : undefined;
    if (passage) {
      flush();
      if (passage.text.trim()) builder.record(passage);
      continue;
    }
    const fields = flatten(value, '');
    if (fields.length !== run.names.length || fields.some(([name], column) => name !== run.names[column]))
      flush();
    run.names = fields.map(([name]) => name);
    run.rows.push({ cells: fields.map(([, cell]) => cell), place });
  }
  flush();
}

function isPassageField(name: string): boolean {
  return PASSAGE_FIELDS.has(name) || TEXT_FIELDS.includes(name);
}

function isLabel(value: unknown): value is string | number {
  return (typeof value === 'string' && value !== '') || typeof value === 'number';
}

/** The first of these fields that the record or its metadata fills. `path` is as `flatten` spells it. */
function findField(record: JsonObject, names: string[]): { path: string; value: string } | undefined {
  const metadata = isObject(record.metadata) ? record.metadata : {};
  for (const name of names) {
    if (isLabel(record[name])) return { path: name, value: String(record[name]) };
    if (isLabel(metadata[name])) return { path: `metadata.${name}`, value: String(metadata[name]) };
  }
  return undefined;
}

function pick(record: JsonObject, names: string[]): string | undefined {
  return findField(record, names)?.value;
}

function textPassage(record: JsonObject, locator: Locator, date?: string): Passage | undefined {
  const textField = TEXT_FIELDS.find((name) => typeof record[name] === 'string');
  const title = label(pick(record, ['title']));
  if (!textField && !(title && '_id' in record && Object.keys(record).every(isPassageField)))
    return undefined;
  const passage: Passage = {
    text: clean(textField ? String(record[textField]) : '') || (title ?? ''),
    locator,
  };
  const key = pick(record, KEY_FIELDS);
  const source = label(pick(record, SOURCE_FIELDS));
  const kind = label(pick(record, ['kind']));
  const reliability = Number(pick(record, ['reliability']));
  if (key) passage.key = singleLine(key);
  if (title) passage.title = title;
  if (source) passage.source = source;
  if (kind) passage.kind = kind;
  if (reliability >= 0 && reliability <= 1) passage.reliability = reliability;
  if (date) passage.date = date;
  // A BEIR passage is its text alone.
  const fields = isLabel(record._id) ? [] : otherFields(record, passage, textField);
  if (fields.length > 0) passage.text = `${singleLine(fieldsText(fields))}\n${passage.text}`;
  return passage;
}

/** What the passage has not taken. In an export of messages, the sender and the recipients are evidence too. */
function otherFields(
  record: JsonObject,
  { date, reliability }: Passage,
  textField?: string,
): [string, string][] {
  const taken = [KEY_FIELDS, SOURCE_FIELDS, ['title'], ['kind'], ['url']];
  if (date) taken.push(DATE_FIELDS);
  if (reliability !== undefined) taken.push(['reliability']);
  const paths = [textField, '_id.$oid', ...taken.map((names) => findField(record, names)?.path)];
  return flatten(record, '').filter(([path, value]) => value && !paths.includes(path));
}

export function flatten(value: unknown, path: string): [string, string][] {
  if (value === null) return [[path, '']];
  if (typeof value !== 'object') return [[path, typeof value === 'string' ? value : JSON.stringify(value)]];
  if (Array.isArray(value) && value.every((item) => typeof item !== 'object'))
    return [[path, value.join(', ')]];
  return Object.entries(value).flatMap(([name, inner]) => flatten(inner, path ? `${path}.${name}` : name));
}
