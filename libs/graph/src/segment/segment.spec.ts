import fc from 'fast-check';
import { buildGraph, buildSegment, decodeSegment, encodeSegment, segmentFragments } from '..';
import { documentOf } from '../testing/graph-of';

describe('segments', () => {
  const segment = buildSegment(documentOf(['Isia Vann guards the gate.', 'The gate was open.']));

  it('survive encoding, whatever the text', () => {
    fc.assert(
      fc.property(fc.array(fc.string({ unit: 'binary' })), (texts) => {
        const built = buildSegment(documentOf(texts));
        const decoded = decodeSegment(encodeSegment(built));
        expect(decoded).toEqual(built);
        expect(buildGraph([decoded]).fragmentCount).toBe(texts.length);
      }),
      { seed: 1 },
    );
  });

  it('keep the place of a message in its conversation, and find it by a recipient who links nothing', () => {
    const details = { recipients: ['Oda Brenn <oda.brenn@example.org>'], thread: 't1', isQuoted: true };
    const built = buildSegment(documentOf([{ text: 'It sailed.', ...details }, 'We met Oda Brenn.']));
    const graph = buildGraph([decodeSegment(encodeSegment(built))]);
    expect(graph.fragment(0)).toMatchObject(details);
    expect(graph.terms.frequency(graph.probe({ kind: 'term', key: 'brenn' }).key)).toBe(2);
    expect(graph.links(0, 5).filter(({ type }) => type === 'shared-name')).toEqual([]);
  });

  it('hash differently once a stored byte changes', () => {
    const bytes = Buffer.from(encodeSegment(segment));
    bytes.write('shut', bytes.lastIndexOf('open'));
    expect(decodeSegment(bytes).hash).not.toBe(segment.hash);
  });

  it('refuse a newer format, a truncated one and other bytes', () => {
    const bytes = Buffer.from(encodeSegment(segment));
    expect(() => decodeSegment(bytes.subarray(0, -5))).toThrow('damaged');
    expect(() => decodeSegment(Buffer.from('plain text'))).toThrow('not a segment');
    bytes.writeInt32LE(99, 4);
    expect(() => decodeSegment(bytes)).toThrow('format 99');
  });

  it('give distinct ids that hold no text, even where locators repeat', () => {
    const locator = { sheet: 'Secret', sheetNumber: 2, row: 7 };
    const twice = buildSegment({ id: 'abc', passages: ['one', 'two'].map((text) => ({ text, locator })) });
    const ids = segmentFragments(twice).map(({ id }) => id);
    expect(ids).toEqual(['abc-s2r7', 'abc-s2r7n1']);
    expect([...ids, 'abc-s2r8', 'nonsense'].map((id) => buildGraph([twice]).indexOf(id))).toEqual([
      0, 1, -1, -1,
    ]);
  });
});
