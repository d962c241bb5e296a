import { describePlace, type Fragment, type Link } from '@trails/contracts';
import type { CaseGraph } from '@trails/graph';
import { fragmentBatches, linkBatches } from './graph-batches';
import { escapeMarkup } from './xml-text';

const LABEL_LENGTH = 60;
const NODE_KEYS = ['label', 'text', 'document', 'place', 'date', 'source', 'reliability', 'topic'] as const;
const EDGE_KEYS = ['type', 'weight', 'reason'] as const;
const NUMERIC_KEYS = ['reliability', 'weight'];

function declare(name: string, owner: string): string {
  const type = NUMERIC_KEYS.includes(name) ? 'double' : 'string';
  return `<key id="${name}" for="${owner}" attr.name="${name}" attr.type="${type}"/>\n`;
}

function data<Key extends string>(
  keys: readonly Key[],
  values: Partial<Record<Key, string | number>>,
): string {
  return keys
    .filter((key) => values[key] !== undefined)
    .map((key) => `<data key="${key}">${escapeMarkup(String(values[key]))}</data>`)
    .join('');
}

function node(fragment: Fragment, document?: string): string {
  const label = [...(fragment.title ?? fragment.text).slice(0, 2 * LABEL_LENGTH)]
    .slice(0, LABEL_LENGTH)
    .join('');
  const values = { ...fragment, label, document, place: describePlace(fragment.locator) };
  return `<node id="${escapeMarkup(fragment.id)}">${data(NODE_KEYS, values)}</node>\n`;
}

function edge(link: Link): string {
  const ends = `source="${escapeMarkup(link.from)}" target="${escapeMarkup(link.to)}"`;
  return `<edge ${ends}>${data(EDGE_KEYS, { ...link, weight: link.strength })}</edge>\n`;
}

export async function* writeGraphml(
  graph: CaseGraph,
  documentNames: Map<string, string>,
): AsyncGenerator<string> {
  yield '<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n';
  yield [
    ...NODE_KEYS.map((key) => declare(key, 'node')),
    ...EDGE_KEYS.map((key) => declare(key, 'edge')),
  ].join('');
  yield '<graph edgedefault="undirected">\n';
  for await (const fragments of fragmentBatches(graph)) {
    yield fragments.map((fragment) => node(fragment, documentNames.get(fragment.documentId))).join('');
  }
  for await (const links of linkBatches(graph)) yield links.map(edge).join('');
  yield '</graph>\n</graphml>\n';
}
