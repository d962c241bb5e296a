import { labelClusters } from './cluster-labels';

const cluster = (texts, more = {}) =>
  texts.map((text) => ({ text, documentName: '1.txt', locator: {}, ...more }));
const twelve = (text) => Array(12).fill(text);

it('takes no weekday, headline or common word for a name', () => {
  const clusters = [
    cluster(
      twelve('POLICE SEIZE CRATES\nYear Later\nThey came on Friday and left for Skerrow a year later.'),
    ),
    cluster(twelve('We have asked Officer Orla Quill of Ennor, and the officer said no.')),
  ];
  expect(labelClusters(clusters)).toEqual(['Skerrow', 'Orla Quill']);
});

it('falls back on a shared headline or file, and never gives two clusters one label', () => {
  const clusters = [
    cluster(['It sank.', 'It went down.', 'Gone.'], { title: 'FERRY LOST AT SEA' }),
    cluster(['1', '2', '3', '4'], { documentName: 'hr/StaffRecords.xlsx' }),
    cluster(['5', '6', '7'], { documentName: 'hr/StaffRecords.xlsx' }),
  ];
  expect(labelClusters(clusters)).toEqual(['Ferry Lost At Sea', 'Staff Records', '']);
});
