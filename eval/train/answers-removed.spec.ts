import { graphOfTexts } from '../../libs/models/src/testing/sample';
import { withAnswersRemoved } from './answers-removed';

const graph = graphOfTexts([
  'Orla Quill paid for the berth.',
  'The berth was dredged.',
  'ORLA QUILL sent the fee.',
]);
const lessonOf = (text) => ({
  set: 'harbour',
  isOfCase: true,
  graph,
  request: { question: text, seed: '1' },
  question: { text, kind: 'single', answers: ['Orla Quill'], pieces: [new Set([0])] },
  weight: 1,
});

it('suppresses every passage that gives the answer, labelled or not, and leaves the topic', () => {
  const [{ request, question }] = withAnswersRemoved([lessonOf('Who paid for the berth?')]);
  expect(request.suppressed).toEqual([0, 2].map((at) => graph.fragment(at).id));
  expect(question.pieces).toEqual([]);
});

it('leaves out questions that other passages may answer in other words', () => {
  expect(
    withAnswersRemoved(['Why was the berth paid for?', 'Orla Quill paid for the berth.'].map(lessonOf)),
  ).toEqual([]);
});
