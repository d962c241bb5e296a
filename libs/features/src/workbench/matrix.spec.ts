import { fillMatrix } from './matrix';

const result = (corridor, contrary = []) => ({
  corridors: [{ steps: corridor.map((fragmentId) => ({ fragmentId })) }],
  ranking: [],
  contrary,
});
const mark = (kind, id) => ({ kind, person: { id, name: id } });
const column = (runResult, stances = {}, marks = {}) => ({
  result: runResult,
  stances: new Map(Object.entries(stances)),
  marks: new Map(Object.entries(marks)),
});
const readings = (rows) =>
  rows.map(({ fragmentId, cells }) => [fragmentId, ...cells.map(({ reading }) => reading)]);

it('puts first what tells the hypotheses apart, and never calls an unjudged step support', () => {
  const disputes = { fragmentId: 'telling', against: 'shared', kind: 'contradicts' };
  const rows = fillMatrix([
    column(result(['shared', 'own', 'telling'])),
    column(result(['shared'], [disputes])),
    column(null),
  ]);
  expect(readings(rows)).toEqual([
    ['telling', 'corridor', 'disputes-corridor', 'not-run'],
    ['own', 'corridor', 'absent', 'not-run'],
    ['shared', 'corridor', 'corridor', 'not-run'],
  ]);
  expect(rows.at(-1).diagnosticity).toBe(0);
});

it('lets a model overrule the run, and analysts overrule the model', () => {
  const judged = column(
    result(['a', 'b']),
    { a: 'contradicts', b: 'contradicts' },
    { b: [mark('supports', 'one')] },
  );
  expect(readings(fillMatrix([judged]))).toEqual([
    ['a', 'contradicts'],
    ['b', 'supports'],
  ]);
});

it('flags opposite marks by two people', () => {
  const marks = {
    split: [mark('supports', 'one'), mark('contradicts', 'two')],
    kept: [mark('keep', 'one'), mark('reject', 'two')],
    agreed: [mark('keep', 'one'), mark('supports', 'two')],
  };
  const rows = fillMatrix([column(null, {}, marks)]);
  expect(rows.map(({ fragmentId, cells }) => [fragmentId, cells[0].disagreement])).toEqual([
    ['agreed', false],
    ['kept', true],
    ['split', true],
  ]);
});
