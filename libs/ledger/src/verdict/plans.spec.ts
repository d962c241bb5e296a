import { LedgerState } from '../chain';
import { owedReverts } from './plans';

const record = (id, kind, ...caseIds) => ({
  id,
  revert: { kind, subject: { type: 'contributor', id: 'person' } },
  effects: caseIds.map((caseId) => ({ caseId })),
});
const owedToA = (...records) => owedReverts(new LedgerState(), 'A', records).map(({ recordId }) => recordId);

it('owes a revert that a chain has lost, though a later one touched only another case', () => {
  expect(owedToA(record('first', 'revert', 'A', 'B'), record('second', 'revert', 'B'))).toEqual(['first']);
});

it('no longer owes a revert once the person has been reinstated', () => {
  expect(owedToA(record('first', 'revert', 'A', 'B'), record('second', 'restore', 'B'))).toEqual([]);
});
