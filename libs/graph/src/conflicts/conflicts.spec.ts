import { graphOf } from '../testing/graph-of';
import { Conflicts } from './conflicts';

function reasons(...drafts) {
  const { corpus, terms } = graphOf(drafts);
  const conflicts = new Conflicts(corpus, terms);
  return [0, 1].map((fragment) => conflicts.of(fragment)[0]?.reason);
}

describe('possible conflicts', () => {
  it.each([
    [
      'numbers',
      'The Marlin carried twelve crates of brass fittings.',
      'The Marlin carried 9 crates of brass fittings.',
    ],
    [
      'amounts',
      'Harbour dues paid by the Marlin came to 1,200.50 euros.',
      'Harbour dues paid by the Marlin came to 980 euros.',
    ],
    ['years', 'The Ennor Ferry Company was founded in 1961.', 'The Ennor Ferry Company was founded in 1963.'],
    ['days', 'The ferry Marlin left harbour on 3 March.', 'The ferry Marlin left harbour on March 5th.'],
    [
      'witnesses',
      'Kit Ambrose said that the ferry Marlin left harbour at 6:15.',
      'Davey Strake: "The ferry Marlin left harbour at 9:40."',
    ],
    ['a denial', 'The mate signed the cargo manifest.', "The mate didn't sign the cargo manifest."],
    ['a correction', 'Fourteen sailors are missing.', 'The number missing was revised from fourteen to ten.'],
  ])('finds one in %s, from either side', (_, one, other) => {
    expect(reasons(one, other)).toEqual([expect.any(String), expect.any(String)]);
  });

  it('finds a toll that is worded differently only in reports of the same days', () => {
    const first = {
      text: 'After the wreck of the Marlin off Ennor, fourteen sailors are missing.',
      date: '2024-03-02',
    };
    const text =
      'Off Ennor, divers searched the Marlin all night and found four alive, leaving ten people presumed missing.';
    expect(reasons(first, { text, date: '2024-03-03' })[0]).toBe(
      'it says "ten people presumed missing" where the other says "fourteen sailors are missing"',
    );
    expect(reasons(first, { text, date: '2019-07-01' })[0]).toBeUndefined();
  });

  it('quotes a claim as it was written', () => {
    expect(
      reasons('The mate signed the cargo manifest.', "The mate didn't sign the cargo manifest.")[0],
    ).toBe(`it denies what the other affirms: "didn't sign the cargo manifest"`);
  });

  it.each([
    [
      'one number in two spellings',
      'The Marlin carried two hundred crates of brass.',
      'The Marlin carried 200 crates of brass.',
    ],
    [
      'one time on two clocks',
      'The ferry Marlin left harbour at 17:00.',
      'The ferry Marlin left harbour at 5 PM.',
    ],
    [
      'two subjects',
      'The ferry Marlin carried 12 crates of brass.',
      'The ferry Petrel carried 9 crates of brass.',
    ],
    [
      'two subjects named earlier',
      'This is Dray House. It was built of granite blocks in 1825.',
      'This is Tull Hall. It was built of granite blocks in 1840.',
    ],
    [
      'two things counted',
      'The ferry Marlin carried 12 crates to Ennor.',
      'The ferry Marlin carried 9 passengers to Ennor.',
    ],
    [
      'scattered words',
      'The mate did not sign the cargo manifest.',
      'The mate signed off duty at the quay while the clerk checked each crate of cargo against the manifest.',
    ],
    [
      'readings weeks apart',
      { text: 'The Ennor Index rose 1.4 per cent in heavy trading on bank shares.', date: '2024-01-05' },
      { text: 'The Ennor Index rose 0.3 per cent in heavy trading before the holiday.', date: '2024-02-09' },
    ],
    [
      'counts for two years',
      'The Ennor lifeboat saved 14 sailors in 2022.',
      'The Ennor lifeboat saved 9 sailors in 2023.',
    ],
    [
      'yearly reports',
      { text: 'The Ennor lifeboat saved 14 sailors.', date: '2022-12-31' },
      { text: 'The Ennor lifeboat saved 9 sailors.', date: '2023-12-31' },
    ],
    [
      'a range',
      'The Marlin carried seven or eight crates of brass.',
      'The Marlin carried 9 crates of brass.',
    ],
    [
      'two entries of a register',
      { title: 'Dray', text: 'Dray is a farm. Ennor Council counted 12 tenants on the land.' },
      { title: 'Dray Moor', text: 'Dray Moor is a farm. Ennor Council counted 9 tenants on the land.' },
    ],
    [
      'two subjects that share a name further on',
      'Dray House stands empty. The house was sold in 1925 by Ennor Council.',
      'Tull Hall stands empty. The house was sold in 1940 by Ennor Council.',
    ],
    [
      'two titles over one form of words',
      { title: 'Dray', text: 'RESULTS There were 516 houses standing empty.' },
      { title: 'Tull', text: 'RESULTS There were 830 houses standing empty.' },
    ],
    ['two denials', 'The mate never signed the cargo manifest.', 'The mate did not sign the cargo manifest.'],
    [
      'a question left open',
      'The mate did not sign the cargo manifest.',
      'Police asked whether the mate signed the cargo manifest.',
    ],
    [
      '"not only"',
      'The mate not only signed the cargo manifest.',
      'The mate only signed the cargo manifest.',
    ],
  ])('sees none in %s', (_, one, other) => {
    expect(reasons(one, other)).toEqual([undefined, undefined]);
  });
});
