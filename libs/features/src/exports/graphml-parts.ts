import { escapeMarkup } from './xml-text';

/** Each key's GraphML type, by its name. */
type Keys = Record<string, string>;

function declare(keys: Keys, owner: string): string[] {
  return Object.entries(keys).map(
    ([name, type]) => `<key id="${name}" for="${owner}" attr.name="${name}" attr.type="${type}"/>\n`,
  );
}

/** All that comes before the `graph` element. */
export function graphmlHead(nodeKeys: Keys, edgeKeys: Keys): string {
  return [
    '<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n',
    ...declare(nodeKeys, 'node'),
    ...declare(edgeKeys, 'edge'),
  ].join('');
}

export function graphmlData(values: Record<string, string | number | boolean | null | undefined>): string {
  return Object.entries(values)
    .map(([key, value]) =>
      value === undefined || value === null ? '' : `<data key="${key}">${escapeMarkup(String(value))}</data>`,
    )
    .join('');
}
