import { type Chart, isDirected, TIE_LABELS } from '@trails/contracts';
import { graphmlData, graphmlHead } from '../../exports';
import { citeTie, type Sources } from './sources';

const NODE_KEYS = { label: 'string', type: 'string', mentions: 'int', x: 'double', y: 'double' };
const EDGE_KEYS = {
  kind: 'string',
  relation: 'string',
  mutual: 'boolean',
  weight: 'double',
  count: 'int',
  first: 'string',
  last: 'string',
  sources: 'string',
  fragments: 'string',
};

/** An edge for each kind and direction of a line. All are directed, because NetworkX refuses a mixed graph. */
export function* writeChartGraphml({ nodes, lines }: Chart, sources: Sources): Generator<string> {
  yield `${graphmlHead(NODE_KEYS, EDGE_KEYS)}<graph edgedefault="directed">\n`;
  for (const { id, label, type, mentionCount, x, y, isShown } of nodes) {
    if (isShown)
      yield `<node id="${id}">${graphmlData({ label, type, mentions: mentionCount, x, y })}</node>\n`;
  }
  for (const { ties, strength } of lines) {
    for (const tie of ties) {
      const { from, to, kind, relation = TIE_LABELS[kind], count, first, last, fragmentIds } = tie;
      const cited = { sources: citeTie(tie, sources).join('\n'), fragments: fragmentIds.join(' ') };
      const values = {
        kind,
        relation,
        mutual: !isDirected(kind),
        weight: strength,
        count,
        first,
        last,
        ...cited,
      };
      yield `<edge source="${from}" target="${to}">${graphmlData(values)}</edge>\n`;
    }
  }
  yield '</graph>\n</graphml>\n';
}
