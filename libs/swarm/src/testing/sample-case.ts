import { buildGraph, buildSegment } from '@trails/graph';
import { createManifest, Walk } from '..';

const PEOPLE = [
  'Ines Harrow',
  'Tomas Veldt',
  'Mira Oakes',
  'Jon Pellam',
  'Sana Idris',
  'Karl Brandt',
  'Léa Fournier',
];
const PLACES = ['Brindle Quay', 'Castle Yard', 'Fenner Mill', 'Old Customs House', 'North Depot'];
const DEEDS = [
  'signed for a crate',
  'paid cash',
  'lost a key',
  'moved the van',
  'changed the rota',
  'phoned twice',
];

/** Sixty densely linked fragments in three documents. */
export function sampleGraph() {
  const segments = [0, 1, 2].map((document) => {
    const passages = Array.from({ length: 20 }, (_, row) => {
      const n = document * 20 + row;
      const text = `${PEOPLE[n % 7]} ${DEEDS[n % 6]} at ${PLACES[n % 5]}. A witness saw ${PEOPLE[(n * n + 3) % 7]}.`;
      return { text, locator: { row: row + 1 }, reliability: (5 + (n % 6)) / 10 };
    });
    return buildSegment({ id: `doc${document}`, passages });
  });
  return buildGraph(segments);
}

export const SAMPLE_REQUEST = { question: 'Who paid cash for the crate at Fenner Mill?', seed: 'golden' };

export function run(graph, request, parameters?, inputs?) {
  return new Walk(graph, {
    ...createManifest(graph, { seed: '1', ...request }, parameters),
    ...inputs,
  }).finish();
}

export function corridorOf(walk) {
  return walk.result().corridors[0].steps.map(({ fragmentId }) => fragmentId);
}
