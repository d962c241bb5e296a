import fc from 'fast-check';
import { buildGraph, buildSegment } from '..';
import { graphOf } from '../testing/graph-of';
import { Copies } from './copies';

const STORY =
  'The ferry Marlin struck the harbour wall at Port Ennor in thick fog, and Captain Ilse Dray told reporters that twelve passengers were taken to hospital with minor injuries.';
const GARBLED =
  'The ferry Marlin has hit the wall of harbour to Port Ennor in dense fog, and Captain Ilse Dray said to reporters that 12 passengers were brought to the hospital with smaller wounds.';
const INDEPENDENT =
  'Hospital staff treated passengers for injuries, reporters learned. Captain Ilse Dray blamed fog at Port Ennor, where the wall of the harbour stopped the Marlin.';

const copiesIn = (graph) => new Copies(graph.corpus, graph.terms);
const isOneVoice = (...drafts) => copiesIn(graphOf(drafts)).voiceOf(0).length > 1;

describe('copies', () => {
  it('traces a garbled rewrite and a reprint to the earliest telling', () => {
    const copies = copiesIn(
      graphOf([
        { text: `The Packet\n2024/03/06\n${GARBLED}`, date: '2024-03-06', source: 'The Packet' },
        { text: INDEPENDENT, date: '2024-03-01' },
        { text: STORY },
        { text: `Coast Herald\n4 March 2024\n${STORY}`, date: '2024-03-04', source: 'Coast Herald' },
      ]),
    );
    expect([0, 1, 2, 3].map((fragment) => copies.originalOf(fragment))).toEqual([3, 1, 3, 3]);
    expect(copies.voiceOf(2)).toEqual([3, 0, 2]);
  });

  it.each([
    ['another number', STORY.replace('twelve', 'nine')],
    ['another name', STORY.replace('Ilse Dray', 'Owen Tull')],
    ['another subject', STORY.replace('Marlin', 'Petrel')],
    ['a negation', STORY.replace('were taken', 'were not taken')],
    ['the same words in another order', INDEPENDENT],
  ])('keeps apart a text with %s', (_, text) => {
    expect(isOneVoice(STORY, text)).toBe(false);
  });

  it('keeps apart short sentences, and the rows of a table', () => {
    expect(isOneVoice(STORY, STORY)).toBe(true);
    expect(isOneVoice('I saw the ferry hit the wall.', 'I saw the ferry hit the wall.')).toBe(false);
    const passages = [1, 2].map((row) => ({ text: STORY, locator: { row } }));
    expect(copiesIn(buildGraph([buildSegment({ id: 'table', passages })])).voiceOf(0)).toEqual([0]);
  });

  it('does not drift from one paragraph to the next through a text that holds both', () => {
    const next =
      'Engineers from the county will inspect the damaged stonework next week before deciding whether larger vessels may safely use the northern berth again during winter storms.';
    const copies = copiesIn(
      graphOf([STORY, `${STORY} ${next}`, next].map((text, day) => ({ text, date: `2024-03-0${day + 1}` }))),
    );
    expect([0, 1, 2].map((fragment) => copies.originalOf(fragment))).toEqual([0, 0, 2]);
  });

  it('follows a text that was cut into thousands of overlapping pieces', () => {
    const word = (number) => `zu${[...String(number)].map((digit) => `${'bcdfghklmn'[digit]}o`).join('')}`;
    const piece = (_, at) => Array.from({ length: 12 }, (__, offset) => word(5 * at + offset)).join(' ');
    const original = copiesIn(graphOf(Array.from({ length: 5000 }, piece))).originalOf(4999);
    expect(original).toBeGreaterThan(4990);
  });

  it('gives the same originals in whatever order they are asked for', () => {
    const graph = graphOf([GARBLED, STORY, INDEPENDENT, STORY, GARBLED]);
    const all = [0, 1, 2, 3, 4];
    const expected = all.map((fragment) => copiesIn(graph).originalOf(fragment));
    fc.assert(
      fc.property(fc.shuffledSubarray(all), (order) => {
        const copies = copiesIn(graph);
        for (const fragment of order) expect(copies.originalOf(fragment)).toBe(expected[fragment]);
      }),
      { seed: 1, numRuns: 20 },
    );
  });
});

describe('quoted text', () => {
  const long =
    'The ferry Marlin struck the harbour wall at Port Ennor in thick fog, and twelve passengers were hurt.';

  it.each([
    ['a paragraph', long, long],
    ['a few words', `Subject: Marlin\n${long} Pay the pilot.`, 'Pay the pilot.'],
  ])('is a copy and never the original, even with an earlier date: %s', (_, written, quoted) => {
    const message = (id, passage) =>
      buildSegment({ id, passages: [{ title: 'Marlin', thread: 't', locator: { start: 0 }, ...passage }] });
    const { copies } = buildGraph([
      message('a', { text: quoted, date: '2024-03-01', isQuoted: true }),
      message('b', { text: written, date: '2024-03-02' }),
    ]);
    expect([copies.originalOf(0), copies.originalOf(1)]).toEqual([1, 1]);
  });
});
