import { addRecords, isObject } from '../tables/add-records';
import { decode } from '../text/decode';
import { TextBuilder } from '../text/text-builder';
import type { Extraction, SourceFile } from '../types';
import { messageOf, UnreadableError } from '../unreadable-error';
import { parseJsonLines, read as readJsonLines } from './json-lines';

/** A case file, or any other JSON as a list of records. */
export async function read(file: SourceFile): Promise<Extraction> {
  const text = await decode(file.bytes);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    if (parseJsonLines(text).faults.length === 0) return readJsonLines(file);
    throw new UnreadableError('malformed', `This is not valid JSON: ${messageOf(error)}.`);
  }
  if (isObject(value) && value.format === 'pheromone-trails-case') {
    return (await import('./case-file')).readCaseFile(value);
  }
  const builder = new TextBuilder();
  addRecords(
    builder,
    recordsIn(value).map((record, index) => ({ value: record, place: { row: index + 1 } })),
  );
  return builder.finish();
}

/** Exports often wrap their list in an object: `{ "exported": ..., "messages": [...] }`. */
function recordsIn(value: unknown): unknown[] {
  if (!isObject(value)) return Array.isArray(value) ? value : [value];
  const entries = Object.entries(value);
  const isList = ([, inner]: [string, unknown]): boolean => Array.isArray(inner) && inner.some(isObject);
  const rest = Object.fromEntries(entries.filter((entry) => !isList(entry)));
  const listed = entries.filter(isList).flatMap(([, list]) => list as unknown[]);
  return [...listed, rest];
}
