import { randomBytes } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { routes } from '@trails/contracts';
import PDFDocument from 'pdfkit';
import { eventually } from '../../server/programs';
import { addCase, type Analyst, type CaseParams, finishRun, toJsonLines } from '../../server/team';
import type { Topology } from '../../server/topology';
import { generateSet } from '../../sets/generate-set';

type Step = [label: string, work: () => Promise<unknown>];

const lines = (count: number, line: (at: number) => string): string =>
  Array.from({ length: count }, (_, at) => line(at)).join('\n');

/** A different capitalised word for each number. */
const word = (at: number): string =>
  `K${at.toString(26).replace(/./g, (digit) => String.fromCharCode(97 + parseInt(digit, 26)))}o`;

function longPdf(texts: string[], title: string): Promise<Buffer> {
  const pdf = new PDFDocument({ autoFirstPage: false });
  for (let page = 0; page < 1000; page++)
    pdf.addPage().text(`${title}\n\n${texts.slice(8 * page, 8 * page + 8).join('\n\n')}`);
  pdf.end();
  return buffer(pdf);
}

function mailbox(texts: string[], count: number): string {
  const head = (at: number): string =>
    `From: ${word(at % 90)}@example.com\nTo: ${word(at % 70)}@example.com\nSubject: Crate ${at}`;
  return lines(
    count,
    (at) => `From sender@example.com Mon Jan  6 10:00:00 2014\n${head(at)}\n\n${texts[at % texts.length]}\n`,
  );
}

/** What one workspace can ask that costs most. The files are made first, so that making them delays no request. */
export async function heavyThings(
  topology: Topology,
  analyst: Analyst,
  fragmentCount: number,
): Promise<Step[]> {
  const { api } = analyst;
  const [{ records, questions }] = generateSet('neighbours', fragmentCount, 20).haystacks;
  const texts = records.map(({ text }) => text);
  let [params, run, documentId] = [
    await addCase([analyst], []),
    { workspaceId: '', caseId: '', runId: '' },
    '',
  ];
  // Asking the case would count its documents at every look, and add that to the reading's time in Postgres.
  const jobs = `SELECT FROM outbox_jobs WHERE case_id = $1 AND name LIKE 'upload.%'`;
  const untilRead = ({ caseId }: CaseParams): Promise<unknown> =>
    eventually('the upload', async () => (await topology.sql(jobs, [caseId])).length === 0, 1_800_000, 250);
  const upload = (label: string, contents: Record<string, string | Buffer>): Step => {
    const files = Object.entries(contents).map(([name, content]) => ({
      name,
      content: new Blob([content as BlobPart]),
    }));
    return [
      `Upload ${label}`,
      async () => {
        params = await addCase([analyst], []);
        [{ id: documentId }] = (await api(routes.uploadDocuments, { params, files })).documents;
        await untilRead(params);
      },
    ];
  };
  const names: Step = [
    "Names, and a name's mentions",
    async () => {
      const [{ name }] = (await api(routes.listNames, { params, query: {} })).items;
      await api(routes.listMentions, { params, query: { name } });
    },
  ];
  const pdfs = await Promise.all(
    ['a', 'b', 'c', 'd'].map(async (name) => [`${name}.pdf`, await longPdf(texts, name)] as const),
  );
  const manyNames = (first: number, count: number): string =>
    lines(count, (at) => `${word(first + at)} ${word(7 * at)},`).replaceAll('\n', ' ');
  return [
    upload(`${fragmentCount} fragments`, { 'corpus.jsonl': toJsonLines(records) }),
    ['First run', async () => (run = await finishRun(api, params, questions[0].text))],
    ['Search', () => api(routes.searchFragments, { params, query: { q: '"of the"' } })],
    names,
    ['Timeline', () => api(routes.getTimeline, { params, query: {} })],
    ['Map', () => api(routes.searchMap, { params, query: {} })],
    ['What-ifs', () => api(routes.getBaselines, { params: run })],
    ['Verify', () => api(routes.verifyRun, { params: run })],
    ['Export a bundle', () => api(routes.downloadBundle, { params: run })],
    ['Export the fragments', () => api(routes.exportTable, { params: { ...params, table: 'fragments' } })],
    ['Export the graph', () => api(routes.exportGraph, { params })],
    [
      'Export the case file, and import it',
      async () => {
        const body = await api(routes.exportCase, { params });
        await untilRead({ ...params, caseId: (await api(routes.importCase, { params, body })).id });
      },
    ],
    ['Delete the case', () => api(routes.deleteCase, { params })],
    upload('five records of 1 MB', {
      'long.jsonl': lines(5, (at) => JSON.stringify({ text: manyNames(at * 1e5, 75_000) })),
    }),
    names,
    upload('100,000 names in one cell', { 'cell.csv': `Team,People\nAll,"${manyNames(0, 100_000)}"` }),
    names,
    upload('200,000 rows', {
      'rows.csv': `Name,Firm,Amount\n${lines(200_000, (at) => `${word(at)} ${word(at % 999)},${word(at % 77)} Ltd,${at}`)}`,
    }),
    [
      '20 runs',
      async () => {
        for (let at = 0; at < 20; at++) await finishRun(api, params, `What did ${word(at)} pay?`);
      },
    ],
    ['Erase the rows', () => api(routes.eraseDocument, { params: { ...params, documentId } })],
    upload('four PDFs of 1,000 pages', Object.fromEntries(pdfs)),
    upload('a file of 190 MB', { 'video.mp4': randomBytes(190e6) }),
    ['Download it', () => api(routes.getOriginal, { params: { ...params, documentId } })],
    upload('2,000 messages', { 'small.mbox': mailbox(texts, 2000) }),
    upload('20,000 messages', { 'large.mbox': mailbox(texts, 20_000) }),
  ];
}
