import { buildSegment, segmentFragments } from '@trails/graph';
import { findSuccessors } from './successors';

function reading(texts, locate = (_at): object => ({})) {
  let start = 0;
  const passages = texts.map((text, at) => ({
    text,
    locator: { start: (start += text.length) - text.length, ...locate(at) },
  }));
  return segmentFragments(buildSegment({ id: 'a', passages }));
}

const crate = 'The crate of violins was signed out by Orla Quill.';
const berth = 'Brandt Haulage paid cash for a berth at the northern pier.';
const soup = 'The canteen serves soup on Mondays.';

it.each([
  ['moved by a new header', [crate, berth], ['Claim file 7', crate, berth], [1, 2]],
  ['given a clause number', [crate, berth], [`1.1 ${crate}`, `1.2 ${berth}`], [0, 1]],
  ['joined', [crate, berth, soup], [`${crate} ${berth}`, soup], [0, 0, 1]],
  ['split, to the larger part', [`${soup} ${berth}`], [soup, berth], [1]],
  [
    'stripped of its column names',
    ['Full legal name: Ida', 'Full legal name: Per', 'Full legal name: Eva', 'Full legal name: Bo'],
    ['Full legal name', 'Ida', 'Per', 'Eva', 'Bo'],
    [1, 2, 3, 4],
  ],
  ['dropped', [crate, soup], [crate, berth], [0, undefined]],
  ['repeated, in order', [soup, crate, soup], ['Menu', soup, crate, soup], [1, 2, 3]],
  ['repeated, and now kept once', [soup, crate, soup], [crate, soup], [1, 0, 1]],
  [
    'decoded anew',
    ['Herr MÃ¼ller paid the clerk at the northern pier.'],
    [soup, 'Herr Müller paid the clerk at the northern pier.'],
    [1],
  ],
  [
    'written without spaces',
    ['仓库里的小提琴被司机运走了'],
    ['食堂星期一供应热汤', '第一条仓库里的小提琴被司机运走了'],
    [1],
  ],
])('follows text that is %s', (_, earlier, later, places) => {
  expect(findSuccessors(reading(earlier), reading(later))).toEqual(places);
});

it("takes no other row for one that is gone, and a sheet's row for itself", () => {
  const row = (name) => `Name: ${name}; Post: Watchman; Shift: Night`;
  const rest = ['Ida Holm', 'Per Lund', 'Edvin Sarto'].map(row);
  expect(findSuccessors(reading([row('Tomas Reyl')]), reading(rest))).toEqual([undefined]);

  const inSheet = (at) => ({ sheetNumber: 1, row: at + 2 });
  const [plain, shown] = [
    ['Rate: 0.15', 'Rate: 0.2'],
    ['Rate: 15%', 'Rate: 20%'],
  ];
  expect(findSuccessors(reading(plain, inSheet), reading(shown, inSheet))).toEqual([0, 1]);
});

it.each([1, 2, 3])('finds every passage of a long text that gained and lost words (seed %i)', (seed) => {
  const next = (bound) => (seed = (seed * 48271) % 2147483647) % bound;
  const word = () => `w${next(1 + next(20_000))}`;
  const earlier = Array.from({ length: 300 }, () => Array.from({ length: 15 + next(30) }, word));
  const later = earlier.map((words) => [word(), ...words.toSpliced(next(words.length), 1)]).reverse();
  const [before, after] = [earlier, later].map((passages) =>
    reading(passages.map((words) => words.join(' '))),
  );
  expect(findSuccessors(before, after)).toEqual(earlier.map((_, at) => later.length - 1 - at));
});
