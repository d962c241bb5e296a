import { describePath } from '@trails/contracts';
import { buildGraph, buildSegment, readEntities, withoutPause } from '@trails/graph';
import { createManifest, mayAskConnection, Walk, withConnection } from '..';

const people = [
  'Ines Harrow',
  'Tomas Reed',
  'Petra Lindqvist',
  'Marcus Oyelaran',
  'Hanna Brightwell',
  'Viktor Szabo',
];
const deeds = ['hired', 'paid', 'visited', 'warned', 'sued'];
const texts = [
  ...deeds.map((deed, at) => `Then Dr ${people[at]} ${deed} Dr ${people[at + 1]}.`),
  'Later Dr Greta Mossberg retired.',
];
const segments = texts.map((text, at) =>
  buildSegment({ id: `d${at}`, passages: [{ text, locator: { line: 1 } }] }),
);

function ask(question, order = segments) {
  const graph = buildGraph(order);
  const [request, entities] = [{ question, seed: '1' }, withoutPause(readEntities(graph))];
  const plain = createManifest(graph, request);
  return { graph, plain, manifest: withoutPause(withConnection(plain, request, entities)) };
}

it('follows a chain of five steps, to the same receipts in any upload order and from stored JSON', () => {
  const question = 'How are Ines Harrow and Viktor Szabo connected?';
  const { graph, manifest } = ask(question);
  const walk = new Walk(graph, manifest).finish();
  const { corridors, answer } = walk.result();
  expect(corridors.map(describePath)).toEqual([people.join(' – ')]);
  expect(answer).toMatchObject({ status: 'leads', quotes: texts.slice(0, 5).map((text) => ({ text })) });
  const other = ask(question, segments.toReversed());
  expect(new Walk(other.graph, JSON.parse(JSON.stringify(other.manifest))).finish().receipts()).toEqual(
    walk.receipts(),
  );
});

it('takes a surname that its document never gives in full for a mere lead', () => {
  const statusWith = (text) => {
    const shop = buildSegment({ id: 'shop', passages: [{ text, locator: { line: 1 } }] });
    const { graph, manifest } = ask('What links Greta Mossberg to Viktor Szabo?', [...segments, shop]);
    return new Walk(graph, manifest).finish().result().answer.status;
  };
  expect(statusWith('Then Dr Greta Mossberg bought nails from Viktor Szabo.')).toBe('answered');
  expect(statusWith('Then Dr Greta Mossberg bought nails at Szabo on the corner.')).toBe('leads');
});

it('finds nothing between two that nothing joins', () => {
  const { graph, manifest } = ask('What links Ines Harrow to Greta Mossberg?');
  expect(new Walk(graph, manifest).finish().result()).toMatchObject({
    answer: { status: 'not-found', form: 'connection' },
    corridors: [],
  });
});

it('leaves the manifest of any other question as it is', () => {
  const { plain, manifest } = ask('How is Ines Harrow linked to Nobody Known?');
  expect(manifest).toBe(plain);
  expect(mayAskConnection({ question: 'How is smoking linked to cancer?' })).toBe(false);
});
