import { markContribution, standingMarks } from '.';
import { foldCommons } from '../fold';

const topic = [['crate', 1000]];
const usual = { contributorId: 'ada', day: 1, hypothesisId: 'h', topic, target: 'fragment', targetId: 'd-1' };
const history = (...steps) =>
  steps.map(([label, beside], sequence) => ({
    ...markContribution({ ...usual, id: `m${sequence}`, label, beside }),
    sequence,
  }));
const standing = (...steps) => standingMarks(history(...steps)).map(({ id, label }) => `${id} ${label}`);
const digest = (...steps) => foldCommons(history(...steps)).digest({ day: 1 });

it('lets a mark of version 1, which has nothing beside it, replace any other', () => {
  expect(standing(['supports'], ['keep'])).toEqual(['m1 keep']);
  expect(standing(['supports'], [null])).toEqual([]);
});

it('keeps a judgement, with its own id, while the other is set and taken back', () => {
  expect(standing(['supports'], ['keep', 'supports'])).toEqual(['m0 supports', 'm1 keep']);
  expect(standing(['supports'], ['keep', 'supports'], [null, 'supports'])).toEqual(['m0 supports']);
});

it('weighs two labels as one mark, in which a rejection prevails', () => {
  expect(digest(['supports'], ['keep', 'supports'])).toBe(digest(['keep']));
  expect(digest(['supports'], ['keep', 'supports'], [null, 'supports'])).toBe(digest(['supports']));
  expect(digest(['reject'], ['supports', 'reject'])).toBe(digest(['reject']));
  expect(digest(['reject'])).not.toBe(digest(['keep']));
});
