import { BoundedCache, GENERATION_BYTES } from './bounded-cache';

it('shares one budget among all caches, and keeps what is in use', () => {
  const derived = [];
  const read = (cache, key) => cache.get(key, () => (derived.push(key), `value ${key}`));
  const small = new BoundedCache(() => 0);
  const [idle, busy] = [1, 2];
  read(small, idle);
  for (let key = 10; key < 40; key++) {
    expect(read(small, busy)).toBe('value 2');
    read(new BoundedCache(() => GENERATION_BYTES / 10), key);
  }
  expect(read(small, idle)).toBe('value 1');
  expect(derived.filter((key) => key < 10)).toEqual([idle, busy, idle]);
});
