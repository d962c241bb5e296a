import { describePlace, type Fragment } from '@trails/contracts';
import type { CaseGraph } from '@trails/graph';
import { type ExportedLink, fragmentBatches, linkBatches } from './graph-batches';
import { escapeMarkup } from './xml-text';

/** Counted in whole characters, so that no surrogate pair is cut. */
const LABEL = /^.{0,60}/su;
const NODE_KEYS = ['label', 'text', 'document', 'place', 'date', 'source', 'reliability', 'topic'] as const;
const EDGE_KEYS = ['type', 'weight', 'reason'];
const NUMERIC_KEYS = ['reliability', 'weight'];

function declare(name: string, owner: string): string {
  const type = NUMERIC_KEYS.includes(name) ? 'double' : 'string';
  return `<key id="${name}" for="${owner}" attr.name="${name}" attr.type="${type}"/>\n`;
}

function data(key: string, value?: string | number): string {
  if (value === undefined) return '';
  return `<data key="${key}">${typeof value === 'string' ? escapeMarkup(value) : value}</data>`;
}

/** A fragment's id is made of letters and digits, so it needs no escaping. */
function node(fragment: Fragment, document?: string): string {
  const label = LABEL.exec(fragment.title ?? fragment.text)?.[0];
  const values = { label, document, place: describePlace(fragment.locator), ...fragment };
  return `<node id="${fragment.id}">${NODE_KEYS.map((key) => data(key, values[key])).join('')}</node>\n`;
}

function edge({ from, to, type, strength, reason }: ExportedLink): string {
  const content = data('type', type) + data('weight', strength) + data('reason', reason);
  return `<edge source="${from}" target="${to}">${content}</edge>\n`;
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
