import { buildSegment, segmentFragments } from '@trails/graph';
import { Evidence } from '../evidence/evidence';
import { resultJson } from './result-json';

it('gives the answer under the shown ids, with every fragment that it cites', () => {
  const keys = ['rests', 'quoted', 'near', 'earlier', 'for', 'twice', 'twice', 'uncited'];
  const passages = keys.map((key, at) => ({ key, text: `Text ${at}.`, locator: { line: at + 1 } }));
  const segment = buildSegment({ id: 'a'.repeat(20), passages });
  const ids = segmentFragments(segment).map(({ id }) => id);
  const { catalog } = new Evidence({ documents: [{ segment, names: ['a.jsonl'] }], unreadable: [] });
  const answerCiting = ([rests, quoted, near, earlier, supports, against]) => ({
    status: 'answered',
    confidence: 0.9,
    fragmentIds: [rests],
    quotes: [{ text: 'Text', fragmentId: quoted, start: 0, end: 4 }],
    nearest: [near],
    earlier: [earlier],
    sides: { for: [supports], against: [against] },
  });
  const result = { answer: answerCiting(ids as any), corridors: [], ranking: [], contrary: [], copies: [] };

  const json: any = resultJson(result as any, catalog);

  const shown = [...keys.slice(0, 5), ids[5]];
  expect(json.answer).toEqual(answerCiting(shown as any));
  expect(json.fragments.map(({ id }) => id)).toEqual(shown);
});
