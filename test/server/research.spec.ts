import { hash } from 'node:crypto';
import { routes } from '@trails/contracts';
import { FIRECRAWL_KEY, startStandInFirecrawl } from '../../eval/stand-ins/firecrawl';
import { STAND_IN_MODEL, startStandInLlm } from '../../eval/stand-ins/llm';
import { refusalOf, until } from '../testing/person';
import { startTestServer } from '../testing/server';

const question = { kind: 'question', question: 'Who employs the person who signed out the violins?' };
let firecrawl, llm, server, admin, params;

beforeAll(async () => {
  [firecrawl, llm] = await Promise.all([startStandInFirecrawl(), startStandInLlm()]);
  server = await startTestServer({
    FIRECRAWL_API_KEY: FIRECRAWL_KEY,
    FIRECRAWL_BASE_URL: firecrawl.url,
    LITELLM_BASE_URL: llm.url,
  });
});
beforeEach(async () => {
  firecrawl.reset();
  admin = await server.addPerson(await server.addWorkspace(), 'admin');
  params = await server.addCase(admin);
});
afterAll(async () => {
  await server.close();
  await Promise.all([firecrawl.close(), llm.close()]);
});

const allow = (allowed = true) => admin.api(routes.setResearchConsent, { params, body: { allowed } });
const start = (request) => admin.api(routes.startResearch, { params, body: { request } });
const latest = async () => (await admin.api(routes.listResearch, { params })).items[0];
const ended = () =>
  until(async () => {
    const research = await latest();
    return ['finished', 'failed'].includes(research.status) && research;
  });

it('sends nothing before an admin allows it, or after that is taken back', async () => {
  expect((await refusalOf(start(question))).detail).toContain('admin');
  await allow();
  await server.stopWorker();
  await start(question);
  await allow(false);
  await server.startWorker();
  expect(await ended()).toMatchObject({ status: 'failed', failure: expect.stringContaining('admin') });
  expect(firecrawl.calls).toEqual([]);
});

it('stores the pages with their address, time and hash, and runs the question on them', async () => {
  await allow();
  await start(question);
  const research = await ended();
  expect(research).toMatchObject({
    status: 'finished',
    analysis: null,
    credits: 5,
    skipped: [{ url: 'https://gone.example/' }],
  });
  const run = await admin.settled(params, research.runId);
  expect(run.result.corridors[0].steps[1].link.reason).toContain('Orla Quill');
  expect(run.fragments).toContainEqual(
    expect.objectContaining({
      text: expect.stringMatching(/^Orla Quill signed/),
      title: 'Violins "missing"',
      source: 'The Harbour Post',
      date: '2024-03-14T08:00:00Z',
    }),
  );

  const about = { params: { ...params, documentId: research.pages[0].documentId } };
  const original = Buffer.from(await (await admin.api(routes.getOriginal, about)).arrayBuffer());
  const { provenance } = await admin.api(routes.getDocument, about);
  expect(provenance).toMatchObject({ url: research.pages[0].url, sha256: hash('sha256', original) });
  expect(Date.now() - Date.parse(provenance.fetchedAt)).toBeLessThan(60_000);
});

it('adds one page once, however often it is fetched, and forgets its address on erasure', async () => {
  await allow();
  for (let time = 0; time < 2; time++)
    await start({ kind: 'page', url: 'https://echo.example/haulage' }).then(ended);
  const { items } = await admin.api(routes.listDocuments, { params });
  expect(items).toHaveLength(1);
  await admin.api(routes.eraseDocument, { params: { ...params, documentId: items[0].id } });
  expect(await latest()).toBeUndefined();
  expect((await refusalOf(start({ kind: 'page', url: 'file:///notes.txt' }))).status).toBe(400);
});

it('says why Firecrawl refused', async () => {
  await allow();
  firecrawl.faults = [{ status: 402 }];
  await start(question);
  expect((await ended()).failure).toContain('no credits');
});

it('estimates by the number of pages and the default scorer, and calls no model for it', async () => {
  llm.reset();
  const estimate = async (pages) =>
    (await admin.api(routes.estimateResearch, { params, query: { pages } })).costUsd;
  await admin.api(routes.changeModelSettings, { params, body: { llmModel: STAND_IN_MODEL } });
  const [eight, nine] = [await estimate(8), await estimate(9)];
  // A long page is 6,000 tokens in, and its claims 800 out.
  expect(nine - eight).toBeCloseTo(6000e-6 + 800 * 4e-6, 3);
  await admin.api(routes.changeModelSettings, { params, body: { defaultTier: 'llm' } });
  expect(await estimate(8)).toBeGreaterThan(eight);
  expect(llm.calls).toEqual([]);
});

it("keeps a model's claims only where the excerpt is verbatim, and drops its work on erasure", async () => {
  const invented = { claim: 'She confessed', excerpt: 'Orla Quill confessed to everything.', reliability: 1 };
  llm.answer = ({ sound }) => sound.claims && { content: { claims: [...sound.claims, invented] } };
  await admin.api(routes.changeModelSettings, { params, body: { llmModel: STAND_IN_MODEL } });
  await allow();
  await start(question);
  const { analysis, pages } = await ended();
  expect(analysis.claims.map(({ excerpt }) => excerpt).sort()).toEqual([
    'Brandt Haulage employs Orla Quill as a driver.',
    'Orla Quill signed out the crate of violins on Monday.',
  ]);
  expect([analysis.droppedClaims, analysis.hypotheses.length]).toEqual([2, 3]);
  await admin.api(routes.eraseDocument, { params: { ...params, documentId: pages[0].documentId } });
  expect((await latest()).analysis).toBeNull();
});

it('shows how far a fetch is and why it waits, and hangs up on Cancel', async () => {
  await allow();
  firecrawl.faults = [
    { url: 'https://echo.example/haulage' },
    { url: 'https://gone.example/', status: 429, headers: { 'retry-after': 50 } },
  ];
  let open = 0;
  firecrawl.server.on('request', (_request, response) => (open++, response.on('close', () => open--)));
  const about = { params: { ...params, researchId: (await start(question)).id } };
  await until(async () => (await latest()).progress?.waitingOn?.includes('limiting'));
  expect(await latest()).toMatchObject({ progress: { pages: { done: 1, total: 3 } }, credits: 3 });

  expect(open).toBe(1);
  await admin.api(routes.cancelResearch, about);
  await until(() => open === 0);
  expect(await latest()).toMatchObject({ status: 'cancelled', pages: [], progress: null, credits: 3 });
  expect((await refusalOf(admin.api(routes.cancelResearch, about))).status).toBe(409);
});

it("erases a model's hypothesis that repeats an erased page from every table, once it has been run", async () => {
  const framings = ['Who had the violins', 'Who drove', 'Who paid'];
  const texts = [
    'Perhaps Orla Quill signed out the crate of violins alone',
    'It was planned for Monday',
    'Brandt Haulage is behind it',
  ];
  llm.answer = ({ sound }) =>
    sound.hypotheses && {
      content: { hypotheses: sound.hypotheses.map((each, at) => ({ ...each, text: texts[at], framings })) },
    };
  await admin.api(routes.changeModelSettings, { params, body: { llmModel: STAND_IN_MODEL } });
  await allow();
  await start(question);
  const { analysis, pages } = await ended();
  const runs = [];
  for (const { text } of analysis.hypotheses) {
    const { id } = await admin.api(routes.startRun, { params, body: { question: text, framings } });
    runs.push({ params: { ...params, runId: (await admin.settled(params, id)).id } });
  }
  await until(
    async () => (await server.sql('SELECT FROM cold_runs WHERE run_id = $1', [runs[0].params.runId])).length,
  );
  const { documentId } = pages.find(({ url }) => url.includes('violins'));
  await admin.api(routes.eraseDocument, { params: { ...params, documentId } });

  const asked = await Promise.all(
    runs.map(async (run) => (await admin.api(routes.getRun, run)).request.question),
  );
  expect(asked).toEqual(['[erased]', '[erased]', texts[2]]);
  const tables = await server.sql(
    `SELECT table_name AS name FROM information_schema.columns WHERE column_name = 'case_id'`,
  );
  for (const { name } of tables) {
    const rows = await server.sql(
      `SELECT t::text FROM ${name} t WHERE case_id = $1 AND t::text ~* 'crate|monday'`,
      [params.caseId],
    );
    expect({ name, rows }).toEqual({ name, rows: [] });
  }
  const finding = await admin.api(routes.exportFinding, { ...runs[0], body: { format: 'html' } });
  expect(await finding.text()).not.toMatch(/crate/);
});
