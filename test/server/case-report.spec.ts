import { hash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { EXHIBIT_LIST_NAME, IDEMPOTENCY_HEADER, plainText, routes } from '@trails/contracts';
import { readDocument } from '@trails/documents';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { DOMParser } from 'linkedom';
import { harbourFiles, harbourJoin } from '../testing/evidence';
import { refusalOf } from '../testing/person';
import {
  answer,
  chart,
  citation,
  findPassage,
  list,
  matrix,
  paragraph,
  quotation,
  report,
  text,
  writeReport,
} from '../testing/report';
import { trails } from '../testing/served';
import { startTestServer } from '../testing/server';
import { openScene } from '../testing/warden';

let server, ana, ben;
beforeAll(async () => {
  server = await startTestServer();
  ana = await server.addPerson(await server.addWorkspace(), 'admin', 'Ana');
  ben = await server.addPerson(ana.workspaceId, 'member', 'Ben');
});
afterAll(() => server.close());

async function newCase(files?) {
  const params = await server.addCase(ana, 'Harbour');
  await ana.api(routes.setCaseMember, { params: { ...params, userId: ben.id }, body: { role: 'analyst' } });
  if (!files) return { params };
  await ana.upload(params, files);
  const find = (words) => findPassage(ana, params, words);
  return { params, crate: await find('violins'), van: await find('van'), berth: await find('berth') };
}
const exported = async (params, format) =>
  new Uint8Array(await (await ana.api(routes.exportReport, { params, query: { format } })).arrayBuffer());
const pageOf = (bytes) => new DOMParser().parseFromString(strFromU8(bytes), 'text/html');
const flagsOf = async (params, who = ana) => (await who.api(routes.checkReport, { params })).flags;
async function historyOf(params) {
  const versions = [];
  for (const { number, authors } of (await ana.api(routes.listReportVersions, { params })).items.reverse()) {
    const { content } = await ana.api(routes.getReport, { params, query: { version: number } });
    versions.push(`${authors.map(({ name }) => name)}: ${plainText(content)}`);
  }
  return versions;
}
let fileCount = 0;
function verify(bytes, ...options) {
  const path = join(server.config.dataDirectory, `${fileCount++}.zip`);
  writeFileSync(path, bytes);
  return trails(['verify', path, ...options]);
}

test('a save replaces only the revision that it names, and a repeat of it counts once', async () => {
  const { params } = await newCase();
  const save = (who, words) =>
    who.api(routes.saveReport, {
      params,
      body: { content: report(paragraph(words)), replaces: 0 },
      headers: { [IDEMPOTENCY_HEADER]: words },
    });
  const outcomes = await Promise.allSettled([save(ana, 'Ana'), save(ben, 'Ben')]);
  const [winner, name] = outcomes[0].status === 'fulfilled' ? [ana, 'Ana'] : [ben, 'Ben'];
  expect(outcomes.flatMap((outcome) => outcome.reason?.problem.status ?? [])).toEqual([412]);
  expect(await save(winner, name)).toEqual({ revision: 1 });
  expect(await ben.api(routes.getReport, { params })).toEqual({
    revision: 1,
    content: report(paragraph(name)),
  });
});

test('the history folds a spell of typing, and keeps what a newcomer changes or anyone takes away', async () => {
  const { params } = await newCase();
  for (const [who, words] of [
    [ana, 'She'],
    [ana, 'She did take the crate'],
    [ben, 'She did not take the crate'],
    [ana, 'She did not take the crate away'],
    [ben, 'Nobody knows'],
  ])
    await writeReport(who, params, paragraph(words));
  await server.sql(`UPDATE report_versions SET begun_at = now() - interval '6 min' WHERE case_id = $1`, [
    params.caseId,
  ]);
  await writeReport(ben, params, paragraph('Nobody knows yet'));
  expect(await historyOf(params)).toEqual([
    'Ana: She did take the crate',
    'Ben,Ana: She did not take the crate away',
    'Ben: Nobody knows',
    'Ben: Nobody knows yet',
  ]);
});

test('content past a limit is refused with the limit', async () => {
  const { params } = await newCase();
  const nested = (depth) => list('bulletList', [paragraph('a'), ...(depth > 1 ? [nested(depth - 1)] : [])]);
  const detailOf = async (...blocks) => (await refusalOf(writeReport(ana, params, ...blocks))).detail;
  await writeReport(ana, params, nested(6));
  expect(await detailOf(nested(300))).toContain('lists nest at most 6 deep');
  expect(await detailOf(paragraph('a'.repeat(1_000_000)))).toContain('at most 1000000 characters');
  expect(await detailOf(...Array(101).fill(matrix(params.caseId)))).toContain('at most 100 answers');
});

describe('an export', () => {
  const prose = 'Orla took it <script>alert(1)</script> & left.';
  let params, run, zip;
  beforeAll(async () => {
    const scene = await newCase(harbourFiles);
    ({ params } = scene);
    run = await ana.run(params, { question: harbourJoin, seed: 'one' });
    await writeReport(
      ana,
      params,
      paragraph(prose, citation(scene.van)),
      quotation(scene.crate, 'signed out of the\n warehouse'),
      list('orderedList', paragraph(text('First', 'bold'), citation(scene.crate))),
      answer(run),
    );
    zip = unzipSync(await exported(params, 'zip'));
  });

  it('numbers each passage once, in order, and leads from it to its original', async () => {
    const page = pageOf(zip['report.html']);
    const cites = [...page.querySelectorAll('a.cite')].map(
      (link) => `${link.textContent} ${link.getAttribute('href')}`,
    );
    expect([...new Set(cites)]).toEqual([
      '[1] exhibits/001-roster.txt',
      '[2] exhibits/002-manifest.txt',
      '[3] exhibits/003-ledger.md',
    ]);
    expect(page.querySelectorAll('script, .flag')).toHaveLength(0);
    const word = await readDocument({ name: 'report.docx', bytes: zip['report.docx'] });
    const sha256 = hash('sha256', harbourFiles['ledger.md']);
    for (const whole of [page.querySelector('main').textContent, word.text])
      for (const words of [`${prose}[1]`, 'First[2]', harbourJoin, 'Exhibit 3: ledger.md', sha256])
        expect(whole).toContain(words);
    const alone = pageOf(await exported(params, 'html')).querySelector('a.cite');
    expect(alone.getAttribute('href')).toContain(
      `${server.url}/w/${params.workspaceId}/cases/${params.caseId}/documents/`,
    );
  });

  it('hands over the cited originals, and nothing else of the case', () => {
    const originals = Object.keys(zip).filter((path) => path.startsWith('exhibits/'));
    expect(originals.map((path) => strFromU8(zip[path]))).toEqual(
      ['staff/roster.txt', 'manifest.txt', 'ledger.md'].map((name) => harbourFiles[name]),
    );
    expect(
      Object.values(zip)
        .map((bytes) => strFromU8(bytes))
        .join(),
    ).not.toContain('canteen');
  });

  it('passes trails verify, and fails it after any change', async () => {
    const { publicKey } = await ana.api(routes.checkReport, { params });
    expect(await verify(zipSync(zip), `--key=${publicKey}`)).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining('3 originals are as they were signed'),
    });
    const { 'exhibits/003-ledger.md': _, ...rest } = zip;
    const altered = strToU8(harbourFiles['manifest.txt'].replace('Orla', 'Anna'));
    const meddled = await verify(
      zipSync({ ...rest, 'exhibits/002-manifest.txt': altered, 'more.txt': altered }),
    );
    expect(meddled.exitCode).toBe(1);
    for (const fault of [
      '002-manifest.txt has been changed',
      'more.txt has been added',
      '003-ledger.md is missing',
    ])
      expect(meddled.stdout).toContain(fault);
    const relisted = strToU8(strFromU8(zip[EXHIBIT_LIST_NAME]).replace('Harbour', 'Other'));
    for (const [outcome, fault] of [
      [await verify(zipSync({ ...zip, [EXHIBIT_LIST_NAME]: relisted })), 'signed list has been edited'],
      [await verify(zipSync(zip), '--key=another'), 'not one of this file'],
      [await verify(zipSync(zip).subarray(0, 2000)), 'damaged or cut short'],
    ]) {
      expect(outcome.exitCode).toBe(1);
      expect(outcome.stdout + outcome.stderr).toContain(fault);
    }
  });

  it('of a finding passes trails verify as a zip too', async () => {
    const file = await ana.api(routes.exportFinding, { params: { ...params, runId: run.id }, body: {} });
    expect(await verify(new Uint8Array(await file.arrayBuffer()))).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining(run.hash),
    });
  });
});

test('a misquotation and withdrawn or erased ground are flagged, and erased words leave every version', async () => {
  const { params, crate, van, berth } = await newCase(harbourFiles);
  const copied = paragraph(
    'Our view. It was signed out of ',
    text('the warehouse by', 'italic'),
    ' Orla Quill.',
  );
  await writeReport(
    ana,
    params,
    copied,
    quotation(crate, 'night of the storm'),
    quotation(berth, crate.text),
  );
  const blocks = [
    quotation(crate, 'night of the storm'),
    quotation(van, 'Orla Quill drives'),
    quotation(berth, 'paid by cheque'),
    list('bulletList', copied),
  ];
  const { revision } = await writeReport(ben, params, ...blocks);
  await ana.api(routes.withdrawDocument, { params: { ...params, documentId: van.documentId } });
  await ana.api(routes.eraseDocument, { params: { ...params, documentId: crate.documentId } });

  const flags = [
    '[1] Its source has been erased.',
    '[2] Its source has been withdrawn from the case.',
    '[3] These words are not in the cited passage as it now reads.',
  ];
  expect(await flagsOf(params)).toEqual(flags);
  const zip = unzipSync(await exported(params, 'zip'));
  expect(Object.keys(zip).filter((path) => path.startsWith('exhibits/'))).toEqual(['exhibits/003-ledger.md']);
  expect(pageOf(zip['report.html']).querySelector('.warning').textContent).toContain(flags.join('\n'));
  expect(strFromU8(zip['report.html']) + strFromU8(zip[EXHIBIT_LIST_NAME])).not.toMatch(/storm|manifest/);

  // A tab that was away cannot save the words back, on the old revision or the new.
  const stale = ben.api(routes.saveReport, {
    params,
    body: { content: report(...blocks), replaces: revision },
  });
  expect(await refusalOf(stale)).toMatchObject({ status: 412 });
  await writeReport(ben, params, blocks[0]);
  expect(await historyOf(params)).toEqual([
    'Ana: Our view. [erased]\n“[erased]”\n“[erased]”',
    'Ben: “[erased]”\n“Orla Quill drives”\n“paid by cheque”\nOur view. [erased]',
    'Ben: “[erased]”',
  ]);
});

test('an answer and the matrix are flagged once work that their run read is reverted', async () => {
  const scene = await openScene(server);
  const { params, admin, hypothesisId } = scene;
  const [honest, other] = [await scene.addAnalyst('Honest'), await scene.addAnalyst('Other')];
  await scene.mark(other, 'soup', 'keep');
  await scene.quiet();
  const run = await honest.run(params, { hypothesisId });
  await writeReport(honest, params, answer(run), matrix(hypothesisId), answer({ id: params.caseId }));
  const gone = 'The answer that stood here cannot be shown. There is no such run.';
  expect(await flagsOf(params, honest)).toEqual([gone]);

  await admin.api(routes.revertContributor, {
    params: { ...params, userId: other.id },
    body: { reason: 'Slanted' },
  });
  const reverted = 'This run stood on work by Other that has since been reverted.';
  expect(await flagsOf(params, honest)).toEqual([
    `“${run.request.question}”: ${reverted}`,
    `Column H1 of the matrix: ${reverted}`,
    gone,
  ]);
});

test('the chronology and a chart cite their evidence, and say what a withdrawal takes from them', async () => {
  const { params } = await newCase();
  const [log] = await ana.upload(params, {
    'log.txt': 'On 6 March 2024 Orla Quill met Tomas Reed at the pier.',
  });
  const [event] = (await ana.api(routes.getChronology, { params, query: { show: 'text' } })).items;
  await ana.api(routes.changeEvent, { params: { ...params, eventId: event.id }, body: { isPinned: true } });
  await ana.api(routes.addEvent, { params, body: { when: { date: '2024-04' }, text: 'The sale' } });
  const { nodes } = await ana.api(routes.drawChart, { params, body: {} });
  const view = { nodes: nodes.map(({ id }) => ({ id })) };
  const saved = await ana.api(routes.saveChart, { params, body: { title: 'Meetings', view } });
  await writeReport(ana, params, { type: 'chronology' }, chart(saved));

  const page = pageOf(await exported(params, 'html'));
  expect([...page.querySelectorAll('tbody tr')].map((row) => row.textContent)).toEqual([
    '6 Mar 2024“On 6 March 2024 Orla Quill met Tomas Reed at the pier.”[1]',
    'Apr 2024\nDated by an analystThe sale\nNo source is cited',
    expect.stringMatching(/are named in one sentence\[1\]once/),
  ]);
  expect(page.querySelector('img').getAttribute('src')).toMatch(/^data:image\/png;base64,iVBOR/);
  expect(await flagsOf(params)).toEqual([]);

  await ana.api(routes.withdrawDocument, { params: { ...params, documentId: log.id } });
  expect(await flagsOf(params)).toEqual([
    expect.stringContaining('leaves out 1 of its pinned events'),
    expect.stringContaining('“Meetings” has lost 2 of its entities'),
  ]);
});
