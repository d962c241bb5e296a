import { mendEscapes } from '../chats/facebook';
import { readChatJson } from '../chats/json-chats';
import { addRecords, isObject } from '../tables/add-records';
import { unfenced } from '../text/clean';
import { decode } from '../text/decode';
import { parseJsonLines } from '../text/json-lines';
import { parseJson } from '../text/parse-json';
import { TextBuilder } from '../text/text-builder';
import type { Extraction, SourceFile } from '../types';
import { messageOf, UnreadableError } from '../unreadable-error';

/** JSON Lines, a case file, or any other JSON as a list of records. People give any of them either extension. */
export async function read({ bytes }: SourceFile): Promise<Extraction> {
  const text = mendEscapes(unfenced(await decode(bytes)));
  let value: unknown;
  try {
    value = parseJson(text);
  } catch (error) {
    return readLines(text, messageOf(error));
  }
  if (isObject(value) && value.format === 'pheromone-trails-case') {
    return (await import('./case-file')).readCaseFile(value);
  }
  const chat = readChatJson(value);
  if (chat) return chat;
  const builder = new TextBuilder();
  addRecords(
    builder,
    recordsIn(value).map((record, index) => ({ value: record, place: { row: index + 1 } })),
  );
  return builder.finish();
}

/** A record for each line, so that a corpus keeps its own passages and ids. */
function readLines(text: string, wholeFileFault: string): Extraction {
  const { records, faults } = parseJsonLines(text);
  const opensStructure = /^\s*[[{]\s*\n/.test(text.slice(0, 1000));
  if (faults.length > 0 && (opensStructure || !records.some(({ value }) => isObject(value)))) {
    throw new UnreadableError('malformed', `This is not valid JSON: ${wholeFileFault}.`);
  }
  const chat = faults.length === 0 && readChatJson(records.map(({ value }) => value));
  if (chat) return chat;
  const builder = new TextBuilder();
  if (faults.length > 0) {
    builder.warn(`${faults[0].message} Lines like it (${faults.length} in all) were kept as plain text.`);
  }
  const lines = [...records, ...faults].sort((a, b) => (a.place.line ?? 0) - (b.place.line ?? 0));
  addRecords(builder, lines);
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
