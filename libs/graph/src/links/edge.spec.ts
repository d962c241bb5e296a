import { linkId, parseLinkId, typeInId } from './edge';

it('spells out a built-in type, and keeps a typed one out of the id', () => {
  expect(linkId({ from: 'b-1', to: 'a-1', type: 'shared-name' })).toBe('a-1~b-1~shared-name');
  const id = linkId({ from: 'a-1', to: 'b-1', type: 'bribed-by-isia-vann' });
  expect(id).toMatch(/^a-1~b-1~typed-[a-z]{10}$/);
  expect(parseLinkId(id).type).toBe(typeInId('bribed-by-isia-vann'));
  expect(parseLinkId(id).type).not.toBe(typeInId('paid-by'));
});
