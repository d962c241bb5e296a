import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  buildGraph,
  buildSegment,
  CheckpointError,
  CheckpointReader,
  decodeSegment,
  GraphBuilder,
  segmentFragments,
} from '.';
import { documentOf } from './testing/graph-of';
import { observe } from './testing/observe';

function restore(bytes, segments, chunkBytes = 1000) {
  const [reader, builder] = [new CheckpointReader(), new GraphBuilder()];
  for (let at = 0; at < bytes.length; at += chunkBytes) reader.push(bytes.subarray(at, at + chunkBytes));
  builder.restore(reader, segments, []);
  return builder;
}

describe('a checkpoint', () => {
  const segments = [buildSegment(documentOf(['Ines Harrow paid.', 'Tomas Veldt met Ines Harrow.']))];
  const builder = new GraphBuilder();
  builder.build(segments);
  const bytes = Buffer.concat([...builder.checkpoint()]);

  it.each([1, 7, 1e6])('restores the builder from chunks of %d bytes', (chunkBytes) => {
    expect(observe(restore(bytes, segments, chunkBytes).build(segments))).toEqual(
      observe(buildGraph(segments)),
    );
  });

  it('is refused when it is cut short, of another graph or of a newer format', () => {
    expect(() => restore(bytes.subarray(0, -1), segments)).toThrow('cut short');
    expect(() => restore(bytes, [])).toThrow('another graph');
    expect(() => restore(Buffer.from(bytes).fill(3, 4, 5), segments)).toThrow('not a checkpoint of format 2');
  });
});

describe('the stored files of format 1', () => {
  const read = (name) => readFileSync(join(__dirname, 'testing', name));
  const segment = decodeSegment(read('segment-v1.bin'));

  it('open as the segment that was written', () => {
    expect(segmentFragments(segment)[1]).toMatchObject({ id: 'doc-r2', text: 'Ines Harrow is a pilot.' });
  });

  it('give a checkpoint that is refused, so that the graph is built again', () => {
    expect(() => restore(read('checkpoint-v1.bin'), [segment])).toThrow(CheckpointError);
  });

  it('open as a graph that takes a further document', () => {
    const later = buildSegment(documentOf(['They paid Ines Harrow.'], 'later'));
    const graph = buildGraph([segment, later]);
    expect(graph.links(2, 1)).toMatchObject([{ to: 'doc-r2', reason: 'both name Ines Harrow' }]);
  });
});
