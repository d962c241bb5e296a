import type { Span } from '../text/split';

export type Field = [name: string, value: string];

const SEPARATOR = '; ';

function lead(name: string): string {
  return name ? `${name}: ` : '';
}

export function fieldsText(fields: Field[]): string {
  return fields.map(([name, value]) => lead(name) + value).join(SEPARATOR);
}

/** For each of the consecutive spans of `fieldsText(fields)`, the fields as far as they lie within it. */
export function fieldsWithin(fields: Field[], spans: Span[]): Field[][] {
  const within: Field[][] = spans.map(() => []);
  let [start, first] = [0, 0];
  for (const [name, value] of fields) {
    start += lead(name).length;
    while (first < spans.length && spans[first].end <= start) first++;
    for (let at = first; at < spans.length && spans[at].start < start + value.length; at++)
      within[at].push([name, value.slice(Math.max(0, spans[at].start - start), spans[at].end - start)]);
    start += value.length + SEPARATOR.length;
  }
  return within;
}
