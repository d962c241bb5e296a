import { graphOf, linkBetween } from '../testing/graph-of';

const linkWith = (written, ...others) =>
  linkBetween(
    graphOf([
      'the van left on 20 March 2024 at dawn',
      `paid ${written} in cash`,
      ...Array(6).fill('the march of 2024, 20 in all'),
      ...others,
    ]),
    0,
    1,
  );

describe('a shared date', () => {
  it.each([
    '20 March 2024',
    'March 20th, 2024',
    '20th of March 2024',
    '2024-03-20',
    '20.3.2024',
    '3/20/2024',
    '20 Mar 2024',
  ])('links to %s', (written) => {
    expect(linkWith(written)).toMatchObject({
      type: 'shared-date',
      reason: 'both give the date 20 March 2024',
    });
  });

  it.each(['21 March 2024', 'March 2024', '2024 3 20'])('does not link to %s', (written) => {
    expect(linkWith(written)?.type).not.toBe('shared-date');
  });

  it('links nothing where it could be either of two days', () => {
    const graph = graphOf(['left 4 March 2024', 'paid 3/4/2024', 'seen 3 April 2024']);
    expect(graph.links(1, 9).map(({ type }) => type)).not.toContain('shared-date');
  });

  it('links nothing on a day that everybody writes about', () => {
    expect(linkWith('2024-03-20', ...Array(9).fill('2024-03-20'))?.type).not.toBe('shared-date');
  });
});
