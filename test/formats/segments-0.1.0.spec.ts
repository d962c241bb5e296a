import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildGraph, decodeSegment, encodeSegment, segmentFragments } from '@trails/graph';
import { readPack } from '@trails/ledger';

const read = (name) => readFileSync(join(__dirname, 'fixtures/0.1.0', name));
const { fragments } = JSON.parse(read('expected.json').toString());

describe.each(['run.bundle.jsonl', 'case.snapshot'])('the segments of %s', (name) => {
  const stored = readPack(read(name)).segments;
  const segments = stored.map(decodeSegment);

  it('keep their bytes and hashes', () => {
    expect(segments.map((segment) => segment.hash)).toEqual(stored.map((bytes) => hash('sha256', bytes)));
    expect(segments.map(encodeSegment)).toEqual(stored);
  });

  it('keep every fragment under its id', () => {
    const opened = Object.fromEntries(segments.flatMap(segmentFragments).map(({ id, text }) => [id, text]));
    expect(opened).toMatchObject(fragments);
  });

  it('index a row by its cells, and not by the names of its columns', () => {
    const graph = buildGraph(segments);
    const rows = [...graph.fragments.shapes.keys()].filter((at) =>
      /^\w+: .*; \w+: /.test(graph.fragment(at).text),
    );
    expect(rows).not.toEqual([]);
    for (const row of rows) {
      const values = graph.fragment(row).text.replace(/(^|; )[\w ]+: /g, ' ');
      const indexed = graph.corpus.spell(row, graph.corpus.bodyStart(row), graph.corpus.bodyEnd(row));
      expect(indexed.replace(/\W/g, '')).toBe(values.replace(/\W/g, ''));
    }
  });
});
