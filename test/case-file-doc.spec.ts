import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { caseFileSchema, wholeCaseFileSchema } from '@trails/contracts';
import { buildGraph, buildSegment, caseFileToDocument, validateGraph, withoutPause } from '@trails/graph';
import { createManifest, Walk } from '@trails/swarm';

const page = readFileSync(join(__dirname, '../docs/case-file.md'), 'utf8');
const example = JSON.parse(/```json\n(.*?)```/s.exec(page)[1]);

describe('the page on case files', () => {
  it('has an example that parses whole', () => {
    expect(caseFileSchema.parse(example)).toEqual(example);
  });

  it('has an example that runs as the page says', () => {
    const graph = buildGraph([buildSegment(caseFileToDocument('0'.repeat(20), example))]);
    const keyOf = ({ fragmentId }) => graph.fragment(graph.indexOf(fragmentId)).key;
    const [{ text: question, framings }] = example.hypotheses;
    const manifest = createManifest(graph, { question, framings, seed: '1' });
    const { corridors, contrary } = new Walk(graph, manifest).finish().result();

    expect(withoutPause(validateGraph(graph))).toEqual([]);
    expect(corridors[0].steps.map(keyOf).sort()).toEqual(['plumber', 'work-order']);
    expect(contrary.map(keyOf)).toContain('porter');
  });

  it('names every field of the schema', () => {
    const { fragments, links, hypotheses } = caseFileSchema.shape;
    const objects = [
      wholeCaseFileSchema,
      fragments.element,
      links.unwrap().element,
      hypotheses.unwrap().element,
    ];
    for (const field of objects.flatMap(({ shape }) => Object.keys(shape))) {
      expect(page).toContain(`\`${field}\``);
    }
  });
});
