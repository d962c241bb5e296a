import { withoutPause } from '@trails/graph';
import fc from 'fast-check';
import { Sketches } from './sketches';
import { cosine, VectorIndex } from './vectors';

it('finds the same nearest fragments in a small case as sorting them all', () => {
  const vector = fc.int8Array({ minLength: 3, maxLength: 3, min: -3, max: 3 });
  const inputs = [fc.array(vector, { maxLength: 40 }), vector, fc.integer({ min: 1, max: 10 })];
  const property = fc.property(...inputs, (vectors, target, limit) => {
    const accepts = (fragment) => fragment % 3 > 0;
    const sorted = [...vectors.keys()]
      .filter(accepts)
      .sort((left, right) => cosine(target, vectors[right]) - cosine(target, vectors[left]));
    expect(withoutPause(VectorIndex.of(vectors)).nearest(target, limit, accepts)).toEqual(
      sorted.slice(0, limit),
    );
  });
  fc.assert(property, { seed: 3 });
});

describe('in a case too large to read whole', () => {
  const noise = (seed) => Int8Array.from({ length: 96 }, (_, at) => 40 * Math.sin((seed * 96 + at) ** 2));
  const onTopic = (topic, seed) => noise(topic).map((part, at) => part + noise(seed)[at] / 4);
  const topics = Array.from({ length: 50 }, (_, topic) => noise(topic));
  const vectors = Array.from({ length: 4000 }, (_, at) =>
    noise(100 + at).map((part, each) => part / 4 + topics[Math.floor(at / 80)][each]),
  );
  const sketches = withoutPause(Sketches.of(vectors, 400));

  it('finds the fragments on the topic, and reads a small part of the rest', () => {
    const distance = jest.spyOn(sketches, 'distance');
    const found = sketches.shortlist(onTopic(7, 9999), 20, () => true);
    expect(found.map((fragment) => Math.floor(fragment / 80))).toEqual(Array(20).fill(7));
    expect(distance.mock.calls.length).toBeLessThan(vectors.length / 4);
    distance.mockRestore();
  });

  it('finds all of a narrow scope, however far away it lies', () => {
    const found = sketches.shortlist(topics[7], 20, (fragment) => fragment % 1000 === 0);
    expect(found.sort((left, right) => left - right)).toEqual([0, 1000, 2000, 3000]);
  });
});
