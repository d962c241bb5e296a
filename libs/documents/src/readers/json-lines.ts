import { addRecords, type JsonRecord } from '../tables/add-records';
import { decode } from '../text/decode';
import { TextBuilder } from '../text/text-builder';
import type { Extraction, SourceFile } from '../types';
import { messageOf, UnreadableError } from '../unreadable-error';

/** One fragment for each line, never split, so that a corpus keeps its own passages and ids. */
export async function read({ bytes }: SourceFile): Promise<Extraction> {
  const { records, faults } = parseJsonLines(await decode(bytes));
  if (records.length === 0 && faults.length > 0) throw new UnreadableError('malformed', faults[0].message);
  const builder = new TextBuilder();
  if (faults.length > 0) {
    builder.warn(`${faults[0].message} Lines like it (${faults.length} in all) were kept as plain text.`);
  }
  addRecords(
    builder,
    [...records, ...faults].sort((a, b) => (a.place.line ?? 0) - (b.place.line ?? 0)),
  );
  return builder.finish();
}

export function parseJsonLines(text: string): {
  records: JsonRecord[];
  faults: (JsonRecord & { message: string })[];
} {
  const parsed: ReturnType<typeof parseJsonLines> = { records: [], faults: [] };
  text.split(/\r\n?|\n/).forEach((raw, index) => {
    const content = raw.trim();
    const place = { line: index + 1 };
    try {
      if (content) parsed.records.push({ value: JSON.parse(content), place });
    } catch (error) {
      parsed.faults.push({
        value: content,
        place,
        message: `Line ${place.line} is not JSON: ${messageOf(error)}.`,
      });
    }
  });
  return parsed;
}
