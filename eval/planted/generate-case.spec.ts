import { caseFileSchema } from '@trails/contracts';
import fc from 'fast-check';
import { generateCase } from './generate-case';
import { plantedDemo } from './planted-demo';

function expectSoundPlanting({ caseFile, truth }) {
  const walkable = caseFile.links.filter(({ type }) => type !== 'contradicts');
  const linked = (one, other) =>
    walkable.some(({ from, to }) => (from === one && to === other) || (from === other && to === one));
  const topicOf = (id) => caseFile.fragments.find((fragment) => fragment.id === id).topic;
  const { fragment: bridge, approach, hypothesis } = truth.bridge;

  expect(new Set(caseFile.fragments.map(({ id }) => id)).size).toBe(40);
  for (const chain of truth.chains) {
    expect(chain.slice(1).every((id, index) => linked(chain[index], id))).toBe(true);
  }
  expect(truth.chains.flat()).not.toContain(truth.start);
  expect(linked(truth.start, bridge)).toBe(false);
  expect(linked(approach, bridge) && linked(bridge, truth.chains[hypothesis][0])).toBe(true);
  expect(topicOf(bridge)).toBe(topicOf(approach));
  expect(topicOf(bridge)).not.toBe(topicOf(truth.chains[hypothesis][0]));
}

describe('planted cases', () => {
  it('the demo case holds what its truth says', () => {
    expectSoundPlanting(plantedDemo);
  });

  it('a generated case is a valid case file that holds what its truth says', () => {
    fc.assert(
      fc.property(fc.string({ maxLength: 8 }), (seed) => {
        const { caseFile, truth } = generateCase(seed);
        expectSoundPlanting({ caseFile: caseFileSchema.parse(caseFile), truth });
      }),
      { numRuns: 30, seed: 1 },
    );
  });

  it('a seed fixes the case', () => {
    expect(generateCase('one')).toEqual(generateCase('one'));
    expect(generateCase('one').truth).not.toEqual(generateCase('two').truth);
  });

  it('can leave the links to shared names', () => {
    const { caseFile, truth } = generateCase('one', { links: 'names' });
    const [first, second] = truth.chains[0].map((id) =>
      caseFile.fragments.find((fragment) => fragment.id === id).text.match(/[A-Z]\w+ [A-Z]\w+/g),
    );
    expect(caseFile.links).toEqual([]);
    expect(first.filter((name) => second.includes(name))).toHaveLength(1);
  });
});
