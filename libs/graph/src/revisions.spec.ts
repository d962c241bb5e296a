import { buildGraph, buildSegment, NOT_REVISED } from '.';
import { documentOf, graphOf } from './testing/graph-of';

const berthed = (port) => `Grey Heron is berthed at ${port}.`;

describe('revisions', () => {
  it('finds the last statement that changes the value', () => {
    const { revisions } = graphOf(['Dover', 'Calais', 'New Haven'].map(berthed));
    expect([0, 1, 2].map((at) => revisions.latest(at))).toEqual([2, 2, NOT_REVISED]);
  });

  it('goes by date before position', () => {
    const { revisions } = graphOf([
      { text: berthed('Dover'), date: '2021-01-01' },
      { text: berthed('Calais'), date: '2020-01-01' },
    ]);
    expect([0, 1].map((at) => revisions.latest(at))).toEqual([NOT_REVISED, 0]);
  });

  it('puts no order on undated statements in two documents', () => {
    const { revisions } = buildGraph(
      ['Dover', 'Calais'].map((port) => buildSegment(documentOf([berthed(port)], port))),
    );
    expect([0, 1].map((at) => revisions.latest(at))).toEqual([NOT_REVISED, NOT_REVISED]);
  });

  it.each([
    ['the same words', berthed('Dover'), berthed('Dover')],
    ['another subject', berthed('Dover'), 'Blue Tern is berthed at Calais.'],
    ['another predicate', 'Grey Heron was built in Dover.', 'Grey Heron was sold in Calais.'],
    ['another preposition', 'Grey Heron was built in Dover.', 'Grey Heron was built by Veldt.'],
  ])('is not misled by %s', (_, earlier, later) => {
    expect(graphOf([earlier, later]).revisions.latest(0)).toBe(NOT_REVISED);
  });
});
