import { crossMatch, withoutPause } from '..';
import { graphOf } from '../testing/graph-of';

const graph = graphOf([
  'Orla Quill met Bo Lund. Yesterday Quill left.',
  'Signed: Quill, Orla',
  'Present: Petra Quill, Orla Brandt.',
  'A quill and ink from Quill Stationers.',
  'Write to nils.quill@example.org or call +44 20 7946 0958 about INV-2024-001.',
  'Orla M. Quill, or Olra Quil, has account 40012345.',
]);
const match = (values, mode, mostHits = 100) =>
  withoutPause(crossMatch(graph.corpus, Array(graph.fragmentCount).keys(), { values, mode, mostHits }));

it.each([
  ['exact', 'Orla Quill', { 'Orla Quill': [0], 'Quill Orla': [1] }],
  ['exact', 'QUILL, ORLA', { 'Orla Quill': [0], 'Quill Orla': [1] }],
  ['exact', '020 7946 0958', { '+44 20 7946 0958': [4] }],
  ['exact', 'INV2024001', { 'INV-2024-001': [4] }],
  ['exact', 'Lund Yesterday', {}],
  ['near', 'Orla Quill', { 'Orla Quill': [0], 'Quill Orla': [1], 'Orla M Quill': [5], 'Olra Quil': [5] }],
  ['near', '40012354', { '40012345': [5] }],
  ['near', '2025', {}],
  ['near', 'Bo Lund Jr.', { 'Bo Lund': [0] }],
  ['surname', 'Eva Lund Brandt', { 'Bo Lund': [0], 'Orla Brandt': [2] }],
  [
    'surname',
    'Cy Quill Jr.',
    { 'Orla Quill': [0], Quill: [1], 'Petra Quill': [2], 'nils quill': [4], 'M Quill': [5] },
  ],
])('%s: %s', (mode, value, forms) => {
  expect(Object.fromEntries(match(['Nobody', value], mode).get(1) ?? [])).toEqual(forms);
});

it('gives up past the most hits', () => {
  expect(match(['Quill'], 'exact', 3)).toBeUndefined();
});
