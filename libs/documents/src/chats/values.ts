import { flatten, isObject } from '../tables/add-records';

export type Fields = Record<string, unknown>;

export function objectsIn(value: unknown): Fields[] {
  return Array.isArray(value) ? value.filter(isObject) : [];
}

export function fieldsOf(value: unknown): Fields {
  return isObject(value) ? value : {};
}

/** The first of these that is text or a number. */
export function firstText(...values: unknown[]): string | undefined {
  const found = values.find((value) => (typeof value === 'string' && value) || typeof value === 'number');
  return (found as string | number | undefined)?.toString();
}

/** Every field but those that `ignored` matches, so that what an export adds later is not lost. */
export function notesOf(fields: Fields, ignored: RegExp): string[] {
  return Object.entries(fields).flatMap(([name, value]) => {
    if (ignored.test(name) || value === false) return [];
    const parts = flatten(value, '').filter(
      ([path, text]) => text && !ignored.test(path.replace(/.*\./, '')),
    );
    const shown = parts.map(([path, text]) => `${path.replace(/\b\d+(\.|$)/g, '')} ${text}`.trim());
    return shown.length > 0 ? `${name.replaceAll('_', ' ')}: ${shown.join(', ')}` : [];
  });
}
