import { buildGraph, buildSegment } from '@trails/graph';
import { documentOf, graphOf } from '../../../graph/src/testing/graph-of';
import { run } from '../testing/sample-case';

const RIDERS = ['Ines Harrow', 'Tomas Veldt', 'Mira Oakes'];
const STAFF = [...RIDERS, 'Jon Pellam', 'Sana Idris', 'Karl Brandt', 'Lea Fournier', 'Otto Marsh'];

const row = (fields, date?) => ({
  text: Object.values(fields).join('; '),
  fields: Object.entries(fields),
  date,
});
const mail = (people, subject, day) => {
  const to = people.map((name) => `${name.replace(' ', '.')}@example.org`).join(', ');
  return row({ to, subject }, `2024-03-${day}`);
};
const documents = {
  staff: STAFF.map((Name) => row({ Name, Role: 'warehouse employee' })),
  report: RIDERS.map((name) => `${name} rides with the smugglers.`),
  mails: [
    mail([...RIDERS, STAFF[3]], 'RE: high tide', '12'),
    mail([...RIDERS, STAFF[3]], 'high tide', '11'),
    ...Array(60).fill(mail(STAFF, 'rota', '01')),
  ],
  news: Array.from({ length: 60 }, (_, at) => `smugglers scared a warehouse employee, ${at}.`),
  diary: Array.from({ length: 150 }, (_, at) => `nothing of note on day ${at}.`),
};
const graph = buildGraph(
  Object.entries(documents).map(([id, drafts]) => buildSegment(documentOf(drafts, id))),
);
const question = 'Which warehouse employees have ties to the smugglers?';
const corridorsOf = (walk) => walk.corridors().map(({ steps }) => steps.map(({ fragmentId }) => fragmentId));

it('finds no meeting of a name with a longer form of itself', () => {
  const people = graphOf([
    { title: 'Ines Harrow', text: 'a' },
    { title: 'Ines Harrow Jr', text: 'b' },
    'we saw Ines Harrow Jr and Ines Harrow',
  ]);
  expect(people.matcher.meetingOf([...people.names.subjects.subarray(0, 2)], () => true)).toBeUndefined();
});

describe('a question that no one document answers', () => {
  it('joins each person across two, past many fragments that match better', () => {
    const joins = corridorsOf(run(graph, { question })).map((ids) => ids.slice(0, 2).sort());
    expect(joins).toEqual(expect.arrayContaining([1, 2, 3].map((at) => [`report-r${at}`, `staff-r${at}`])));
  });

  it.each(['1', '2', '3'])(
    'leads on to the first mail that brings just them together, on seed %s',
    (seed) => {
      const last = run(graph, { question, seed }).corridors()[0].steps.at(-1);
      expect(last.fragmentId).toBe('mails-r2');
      expect(last.link.reason).toMatch(/^both name \w+ \w+, here together with \w+ \w+/);
    },
  );

  it('takes the next such mail if that one is suppressed, and never the mail to all staff', () => {
    const mailsWithout = (...suppressed) =>
      new Set(
        corridorsOf(run(graph, { question, suppressed }))
          .flat()
          .filter((id) => id.startsWith('mails')),
      );
    expect(mailsWithout('mails-r2')).toEqual(new Set(['mails-r1']));
    expect(mailsWithout('mails-r1', 'mails-r2')).toEqual(new Set());
  });
});
