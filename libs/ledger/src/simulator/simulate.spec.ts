import { LedgerState } from '../chain';
import { buildScenery, simulateHistory } from '.';

const scenery = buildScenery();

function play(histories) {
  const tally = {};
  for (let seed = 0; seed < histories; seed++) simulateHistory(String(seed), scenery, tally);
  return tally;
}

afterEach(() => jest.restoreAllMocks());

it('catches every forgery, revokes no honest person and reverts exactly, in 100 histories', () => {
  expect(Object.keys(play(100)).sort()).toEqual([
    'commons compared',
    'crashes',
    'forged: divergent, reverted',
    'forged: divergent, reverted+revoked',
    'forged: unbacked, reverted',
    'forged: unbacked, reverted+revoked',
    'forged: unverifiable, reported',
    'honest: backed, counted',
    'honest: unverifiable, reported',
    'repeated or late checks',
    'restores by contributor',
    'restores by document',
    'reverts by contributor',
    'reverts by document',
    'reverts that waited for a chain',
    'rows tampered with',
    'sweeps of a broken chain',
    'transactions lost',
    'writes refused',
  ]);
});

it('replays a history from its seed', () => {
  expect(play(3)).toEqual(play(3));
});

it('notices a revert that misses one contribution, and names the seed', () => {
  const { changedBy } = LedgerState.prototype;
  jest.spyOn(LedgerState.prototype, 'changedBy').mockImplementation(function (revert) {
    return changedBy.call(this, revert).slice(1);
  });
  expect(() => play(20)).toThrow(/History "\d+" breaks a promise/);
});
