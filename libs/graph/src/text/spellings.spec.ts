import { buildGraph, buildSegment, tokenize } from '..';
import { graphOf, linkBetween } from '../testing/graph-of';

/** As the workbench searches: the passage must hold every term of the question. */
function finds(question, text) {
  const graph = graphOf([`We saw ${text} there.`]);
  const terms = tokenize(question).terms.filter(Boolean);
  return terms.length > 0 && terms.every((key) => graph.probe({ kind: 'term', key }));
}

describe('one thing, written several ways', () => {
  it.each(
    [
      ['NL91 ABNA 0417 1643 00', 'NL91ABNA0417164300', 'nl91 abna 0417 1643 00', 'NL91-ABNA-0417-1643-00'],
      ['BE68 5390 0754 7034', 'BE68539007547034', 'BE68 5390\n0754 7034'],
      ['DE11 1234 5678 9012 3456 78', 'DE11123456789012345678'],
      ['+44 20 7946 0123', '+442079460123', '020 7946 0123', '02079460123', '0044 20 7946 0123'],
      ['+44 (0)20 7946 0123', '(020) 7946-0123', '+44-20-7946-0123'],
      [
        '(202) 555-0188',
        '+1 202 555 0188',
        '202.555.0188',
        '2025550188',
        '1-202-555-0188',
        '+1 (202) 555-0188',
      ],
      ['06 12 34 56 78', '+33 6 12 34 56 78', '06.12.34.56.78', '0612345678'],
      ['030/1234567', '+49 30 1234567', '030 / 123 45 67'],
      ['8 (495) 123-45-67', '+7 495 123 45 67'],
      ['+353 85 012 3456', '085 012 3456'],
      ['+47 555 01 234', '55501234', '+4755501234'],
      ['4111 1111 1111 1111', '4111111111111111', '4111-1111-1111-1111'],
      ['ZR-7731', 'ZR7731', 'ZR 7731', 'zr-7731', 'zr7731'],
      ['AB12 CDE', 'AB12CDE'],
      ['AB-123-CD', 'AB123CD', 'AB 123 CD'],
      ['PO-2021/00456', 'PO202100456', 'PO/2021/00456'],
      ['123-45-6789', '123456789'],
      ['F-16', 'F16'],
      ['2,750,000', '2750000', '2.750.000', '2 750 000', '2’750’000', '27,50,000', '2,750,000.00'],
      ['41.300,00', '41,300.00', '41300', '41 300,00', '41,300', '41\u00a0300'],
      ['1,234.50', '1234.5', '1.234,50', '1234,5'],
      ['O’Dowd', "O'Dowd", 'ODowd', "o'dowd", 'OʼDowd'],
      ['D’Amato', 'DAmato', "d'Amato"],
      ['Ka’anapali', 'Ka‘anapali'],
      ['R.T.L.', 'RTL', 'R. T. L.', 'r.t.l.'],
      ['U.S.', 'US'],
      ['Krüger', 'Krueger', 'Kruger', 'KRUEGER'],
      ['Schäfer', 'Schaefer'],
      ['Sørensen', 'Soerensen', 'Sorensen'],
      ['Özil', 'Oezil'],
      ['Сергей Иванов', 'Sergei Ivanov'],
      ['Юрий', 'Yuri'],
      ['Νίκος', 'Nikos'],
      ['FY2018', 'FY 2018'],
      ['Q22023', 'Q2 2023', '2023Q2'],
      ['100km', '100 km'],
      ['٢٠١٤', '2014'],
    ].map((spellings) => [spellings]),
  )('%j', (spellings) => {
    const missed = spellings.flatMap((question) =>
      spellings.filter((text) => !finds(question, text)).map((text) => `${question} in ${text}`),
    );
    expect(missed).toEqual([]);
  });

  it.each([
    ['Aleksandr', 'Александр'],
    ['Alexander Petrov', 'Александр Петрову'],
    ['BMW1234', 'B-MW 1234'],
    ['Pyotr', 'Пётр'],
    ['Evgeny', 'Евгений'],
    ['Yevgeniy', 'Евгений'],
    ['Papadopoulos', 'Παπαδόπουλος'],
    ['Djukic', 'Đukić'],
    ['Haakon', 'Håkon'],
    ['Kaanapali', 'Ka’anapali'],
    ['Dowd', 'O’Dowd'],
    ['7946 0123', '+44 20 7946 0123'],
    ['447700900456', '+44 7700 900456'],
    ['+44 7700 900456', '447700900456'],
    ['+4755501234', '555 01 234'],
    ['+442079460123', '020 7946 0123 24 hours a day'],
    ['NL91ABNA0417164300', 'NL91 ABNA 0417 1643 00 BIC ABNANL2A'],
    ['BE68539007547034', 'BE68 5390 0754 7034 2019'],
    ['2,750,000', '$2.75 million'],
    ['2750300', '2 750 300'],
    ['2018', 'FY2018'],
    ['FY22', '2022'],
    ['1995', '1990-1995'],
    ['2014', '20.01.2014'],
  ])('%s is found in %s', (question, text) => expect(finds(question, text)).toBe(true));

  it.each([
    ['125', '1.25'],
    ['250', '1,250,000'],
    ['pot', 'poet'],
    ['Michal', 'Michael'],
    ['+44 20 7946 0123', '+44 20 7946 0124'],
    ['19901995', '1990-1995'],
    ['ZR-7731', 'ZR-7732 and XY-7731'],
  ])('%s is not found in %s', (question, text) => expect(finds(question, text)).toBe(false));
});

describe('a link', () => {
  it.each([
    ['NL91ABNA0417164300', 'NL91 ABNA 0417 1643 00', 'both give the bank account NL91 ABNA 0417 1643 00'],
    ['020 7946 0100', '+44 20 7946 0100', 'both give the phone number +44 20 7946 0100'],
    ['ZR 7731', 'ZR-7731', 'both give the reference ZR-7731'],
    ['41300', '41.300,00', 'both give the amount 41.300,00'],
    ['Juergen Krueger', 'Jürgen Krüger', expect.stringMatching(/^both name J.*gen Kr.*ger$/)],
    ['Mara ODowd', 'Mara O’Dowd', expect.stringMatching(/^both name Mara O/)],
  ])('joins %s in a sheet to %s in a letter', (cell, written, reason) => {
    const graph = buildGraph([
      buildSegment({ id: 'a', passages: [{ text: '-', fields: [['Detail', cell]], locator: { row: 2 } }] }),
      buildSegment({ id: 'b', passages: [{ text: `It went to ${written} today.`, locator: { start: 0 } }] }),
    ]);
    expect(linkBetween(graph, 0, 1)).toMatchObject({ reason });
    expect(linkBetween(graph, 1, 0)).toBeDefined();
  });
});

it('an edit that builder 1 folded still finds its names', () => {
  const texts = ['We met Mara O’Dowd.', 'We saw R.T.L. Trading.', 'We paid Jan Krueger.'];
  const graph = graphOf(texts, [
    { kind: 'merge-names', names: ['mara o dowd', 'r t l trading', 'jan krueger'] },
  ]);
  expect([1, 2].map((to) => linkBetween(graph, 0, to)?.reason)).toEqual(
    Array(2).fill('both name Mara O’Dowd'),
  );
});
