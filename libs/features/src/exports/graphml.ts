import { describePlace, type Fragment } from '@trails/contracts';
import type { CaseGraph } from '@trails/graph';
import { type ExportedLink, fragmentBatches, linkBatches } from './graph-batches';
import { graphmlData, graphmlHead } from './graphml-parts';

/** Counted in whole characters, so that no surrogate pair is cut. */
const LABEL = /^.{0,60}/su;
const NODE_KEYS = {
  label: 'string',
  text: 'string',
  document: 'string',
  place: 'string',
  date: 'string',
  source: 'string',
  reliability: 'double',
  topic: 'string',
};
const EDGE_KEYS = { type: 'string', weight: 'double', reason: 'string' };

/** A fragment's id is made of letters and digits, so it needs no escaping. */
function node(
  { id, title, text, locator, date, source, reliability, topic }: Fragment,
  document?: string,
): string {
  const label = LABEL.exec(title ?? text)?.[0];
  const values = { label, text, document, place: describePlace(locator), date, source, reliability, topic };
  return `<node id="${id}">${graphmlData(values)}</node>\n`;
}

function edge({ from, to, type, strength, reason }: ExportedLink): string {
  return `<edge source="${from}" target="${to}">${graphmlData({ type, weight: strength, reason })}</edge>\n`;
}

export async function* writeGraphml(
  graph: CaseGraph,
  documentNames: Map<string, string>,
): AsyncGenerator<string> {
  yield graphmlHead(NODE_KEYS, EDGE_KEYS);
  yield '<graph edgedefault="undirected">\n';
  for await (const fragments of fragmentBatches(graph)) {
    yield fragments.map((fragment) => node(fragment, documentNames.get(fragment.documentId))).join('');
  }
  for await (const links of linkBatches(graph)) yield links.map(edge).join('');
  yield '</graph>\n</graphml>\n';
}
