import { buildGraph, buildSegment } from '@trails/graph';
import { corridorOf, run } from '../testing/sample-case';

const report = (count) =>
  `The ferry Marlin struck the harbour wall at Port Ennor in thick fog, and ${count} passengers were taken to hospital with minor injuries.`;
const graph = buildGraph(
  [
    { id: 'first', date: '2024-03-01', text: report('twelve') },
    { id: 'reprint', date: '2024-03-02', text: `${report('twelve')} An inquiry opens soon.` },
  ].map(({ id, ...passage }) => buildSegment({ id, passages: [{ ...passage, locator: { line: 1 } }] })),
);
const request = { question: 'What inquiry opens?', start: 'reprint-l1' };
const about = (entries, field) => entries.filter((entry) => entry[field] === 'reprint-l1');

describe('voices in a result', () => {
  it("lists a step's earliest source and its copies", () => {
    expect(about(run(graph, request).result().copies, 'fragmentId')).toEqual([
      { fragmentId: 'reprint-l1', tellings: ['first-l1', 'reprint-l1'], count: 2 },
    ]);
  });

  it('starts from the original of a copy that matches as well, unless the original is suppressed', () => {
    const tellings = [report('twelve').replace('minor', 'some minor'), report('twelve')];
    const news = buildGraph(
      tellings.map((text, at) =>
        buildSegment({
          id: `d${at}`,
          passages: [{ text, date: `2024-03-0${at + 1}`, locator: { start: 0 } }],
        }),
      ),
    );
    const question = 'Which ferry struck the harbour wall?';
    expect(corridorOf(run(news, { question }))).toEqual(['d0-o0']);
    expect(corridorOf(run(news, { question, suppressed: ['d0-o0'] }))).toEqual(['d1-o0']);
  });

  it('names nothing that is suppressed', () => {
    const { copies } = run(graph, { ...request, suppressed: ['first-l1'] }).result();
    expect(about(copies, 'fragmentId')).toEqual([]);
  });
});
