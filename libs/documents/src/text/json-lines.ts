import type { JsonRecord } from '../tables/add-records';
import { messageOf } from '../unreadable-error';
import { unfenced } from './clean';
import { parseJson } from './parse-json';

export interface JsonLines {
  records: JsonRecord[];
  /** Lines that are not JSON, with the line's text as the value. */
  faults: (JsonRecord & { message: string })[];
}

export function parseJsonLines(text: string): JsonLines {
  const parsed: JsonLines = { records: [], faults: [] };
  unfenced(text)
    .split(/\r\n?|\n/)
    .forEach((raw, index) => {
      const content = raw.trim();
      const place = { line: index + 1 };
      if (!content) return;
      try {
        parsed.records.push({
          value: parseJson(content.endsWith(',') ? content.slice(0, -1) : content),
          place,
        });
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
