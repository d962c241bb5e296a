import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { routes } from '@trails/contracts';
import { STAND_IN_COST_USD, STAND_IN_MODEL, startStandInLlm } from '../../eval/stand-ins/llm';
import { harbourTexts, QUESTION } from '../../libs/models/src/testing/sample';
import { harbourFiles, harbourQuestion } from '../testing/evidence';
import { refusalOf, until } from '../testing/person';
import { projectRoot } from '../testing/served';
import { startTestServer } from '../testing/server';

const files = {
  ...harbourFiles,
  'denial.txt': 'Orla Quill never signed for a crate of violins, says Petronella.',
};
const asked = { question: harbourQuestion, seed: 'one', cold: true, scorer: 'llm' };

let upstream, server, admin, params;
beforeAll(async () => {
  upstream = await startStandInLlm();
  server = await startTestServer({ LITELLM_BASE_URL: upstream.url, LITELLM_API_KEY: 'sk-proxy' });
});
beforeEach(async () => {
  upstream.reset();
  await server.startWorker();
  admin = await server.addPerson(await server.addWorkspace(), 'admin');
  params = await server.addCase(admin);
  await admin.upload(params, files);
});
afterAll(() => Promise.all([server.close(), upstream.close()]));

const of = (run, more = {}) => ({ params: { ...params, runId: run.id, ...more } });
const change = (body, person = admin) =>
  person.api(routes.changeModelSettings, { params: { workspaceId: person.workspaceId }, body });
const settings = () => admin.api(routes.getModelSettings, { params });
const useLlm = (more = {}) => change({ llmModel: STAND_IN_MODEL, ...more });

/** Holds each judging call until `release`. */
function holdJudging(holds = () => true) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  upstream.answer = ({ material }) => (material.fragments && holds() ? released : undefined);
  return () => release();
}

test('nothing goes to a model until an admin chooses one, and the choice is logged', async () => {
  expect((await admin.run(params, { question: harbourQuestion })).scoring.tier).toBe('keyword');
  expect((await refusalOf(admin.run(params, asked))).status).toBe(409);
  expect(
    (await refusalOf(admin.api(routes.suggestFramings, { params, body: { question: 'Who?' } }))).status,
  ).toBe(409);
  expect((await refusalOf(change({ defaultTier: 'llm' }))).status).toBe(409);
  expect((await refusalOf(change({ llmModel: 'other' }))).detail).toBe('The proxy has no model "other".');
  expect(
    (await refusalOf(change({ llmModel: STAND_IN_MODEL }, await server.addPerson(admin.workspaceId)))).status,
  ).toBe(403);
  expect(upstream.calls).toEqual([]);

  await useLlm({ defaultTier: 'llm' });
  expect((await admin.run(params, { question: harbourQuestion })).scoring.tier).toBe('llm');
  const { items } = await admin.api(routes.listAuditEntries, { params });
  expect(JSON.stringify(items)).toMatch(/models\.changed/);
  expect(await change({ llmModel: null })).toMatchObject({ defaultTier: 'keyword', tiers: ['keyword'] });
});

test('framings show their estimate before, and cost nothing the second time', async () => {
  await useLlm();
  const request = { params, body: { question: 'Who signed for the crate?' } };
  expect((await admin.api(routes.estimateFramings, request)).costUsd).toBeGreaterThan(0);
  expect(upstream.calls).toEqual([]);
  await admin.api(routes.suggestFramings, request);
  expect(await admin.api(routes.estimateFramings, request)).toEqual({ model: STAND_IN_MODEL, costUsd: 0 });
});

test('a run shows its estimate before, and its scorer, rationales, contrary evidence and cost after', async () => {
  await useLlm();
  const estimate = await admin.api(routes.estimateRun, { params, body: asked });
  expect(estimate.costUsd).toBeGreaterThan(0);
  const byDefault = await admin.api(routes.estimateRun, { params, body: { question: harbourQuestion } });
  expect(byDefault).toEqual({ model: null, fragments: 0, costUsd: 0 });
  expect(upstream.calls).toEqual([]);

  const run = await admin.run(params, asked);
  const costUsd = 2 * STAND_IN_COST_USD;
  expect(run.scoring).toMatchObject({
    model: STAND_IN_MODEL,
    byModel: estimate.fragments,
    byKeyword: 0,
    judging: null,
    costUsd,
  });
  expect((await settings()).spentUsd).toBe(costUsd);
  const again = { hypothesisId: run.hypothesisId, scorer: 'llm' };
  expect((await admin.api(routes.estimateRun, { params, body: again })).costUsd).toBe(0);
  expect(run.result.framings).toEqual(run.request.framings);
  const denial = run.fragments.find(({ documentName }) => documentName === 'denial.txt');
  expect(run.result.contrary).toContainEqual(
    expect.objectContaining({ fragmentId: denial.id, kind: 'contradicts' }),
  );
  expect(await admin.api(routes.listJudgements, of(run))).toContainEqual(
    expect.objectContaining({
      fragmentId: denial.id,
      stance: 'contradicts',
      rationale: expect.stringContaining('never'),
    }),
  );

  const narrative = await admin.api(routes.writeNarrative, of(run));
  expect(narrative.account.flatMap((each) => each.fragmentIds)).toEqual(
    run.result.corridors[0].steps.map((step) => step.fragmentId),
  );
  expect(await admin.api(routes.getNarrative, of(run))).toEqual({ narrative });
});

test('with the proxy stopped, a replay, a what-if, a stepped walk and the Warden go on without trying it', async () => {
  await useLlm();
  const stepped = await admin.run(params, { ...asked, stepped: true });
  const { attempts } = await upstream.whileDown(async () => {
    await server.restart();
    await admin.api(routes.finishRun, of(stepped));
    const run = await admin.settled(params, stepped.id);
    expect(run.manifest.judgements.scorer).toBe(`llm:${STAND_IN_MODEL}`);
    expect((await admin.api(routes.replayRun, of(run, { tick: 3 }))).ticks).toHaveLength(3);
    expect(await admin.api(routes.verifyRun, of(run))).toMatchObject({ outcome: 'same' });

    const suppressed = [run.result.ranking[0].fragmentId];
    const whatIf = await admin.settled(
      params,
      (await admin.api(routes.startWhatIf, { ...of(run), body: { suppressed } })).id,
    );
    expect(whatIf.manifest.judgements).toEqual(run.manifest.judgements);
    expect(whatIf.scoring).toEqual({ ...run.scoring, costUsd: 0 });

    await until(
      async () =>
        (
          await server.sql(`SELECT 1 FROM ledger_entries WHERE case_id = $1 AND verdict = 'backed'`, [
            params.caseId,
          ])
        ).length,
    );
  });
  expect(attempts).toBe(0);
});

test('a repeated run costs nothing and is the same, and another workspace pays for its own', async () => {
  await useLlm();
  const first = await admin.run(params, asked);
  const { value: again } = await upstream.whileDown(() => admin.run(params, asked));
  expect([again.hash, again.scoring.costUsd, again.scoring.notes]).toEqual([first.hash, 0, []]);

  const other = await server.addPerson(await server.addWorkspace(), 'admin');
  const otherParams = await server.addCase(other);
  await other.upload(otherParams, files);
  await change({ llmModel: STAND_IN_MODEL }, other);
  expect((await other.run(otherParams, asked)).scoring.costUsd).toBe(first.scoring.costUsd);
});

test('with the proxy down, a new question falls back to the keyword run and says so', async () => {
  await useLlm();
  const { value: run } = await upstream.whileDown(() => admin.run(params, asked));
  expect(run.scoring).toMatchObject({
    byModel: 0,
    notes: expect.arrayContaining([expect.stringContaining('could not be reached')]),
  });
  expect(run.hash).toBe((await admin.run(params, { ...asked, scorer: 'keyword' })).hash);
});

describe('on a case of several batches', () => {
  const wide = {
    question: QUESTION,
    framings: ['crates', 'harbour', 'Isia Vann'],
    seed: 'one',
    scorer: 'llm',
  };
  beforeEach(async () => {
    await admin.upload(params, Object.fromEntries(harbourTexts(40).map((text, at) => [`${at}.txt`, text])));
    await useLlm();
  });

  test('calls made at once cannot pass the cap, and the rest is scored by keywords', async () => {
    await change({ monthlyCapUsd: 0.02 });
    upstream.answer = () => ({ headers: { 'x-litellm-response-cost': 0.012 } });
    const { scoring } = await admin.run(params, wide);
    expect(upstream.calls).toHaveLength(1);
    expect(scoring.notes).toEqual([expect.stringContaining('spending cap')]);
    expect(scoring.byKeyword).toBeGreaterThan(0);
    expect((await settings()).spentUsd).toBe(0.012);
  });

  test.each([{}, { input_cost_per_token: 0, output_cost_per_token: 0 }])(
    'a model whose price the proxy gives as %j is not free',
    async (prices) => {
      Object.assign(upstream, { prices, answer: () => ({ headers: { 'x-litellm-response-cost': 0 } }) });
      const { scoring } = await admin.run(params, asked);
      expect(scoring.isPriceAssumed).toBe(true);
      expect(scoring.costUsd).toBeCloseTo(upstream.calls.length * (1000 * 15e-6 + 100 * 75e-6), 6);
      await change({ monthlyCapUsd: scoring.costUsd + 0.01 });
      expect((await admin.run(params, wide)).scoring.notes).toEqual([
        expect.stringContaining('spending cap'),
      ]);
    },
  );

  test('a worker killed midway repeats no paid call', async () => {
    await server.stopWorker();
    const worker = fork(join(projectRoot, 'dist/apps/cli/src/serve/worker-main.js'));
    worker.send({ config: server.config, takesJobs: true });
    await once(worker, 'message');
    let seen = 0;
    holdJudging(() => ++seen > 2);
    const { id } = await admin.api(routes.startRun, { params, body: wide });
    const stored = `SELECT 1 FROM judgements WHERE case_id = $1 AND value::text LIKE '%rationale%'`;
    await until(async () => seen > 2 && (await server.sql(stored, [params.caseId])).length > 8);
    worker.kill('SIGKILL');
    await once(worker, 'exit');
    upstream.answer = () => undefined;

    await server.startWorker();
    const { status, scoring } = await admin.settled(params, id);
    const sent = upstream.calls.flatMap(({ material }) => material.fragments.map(({ text }) => text));
    expect(new Set(sent).size).toBe(sent.length);
    expect([status, scoring.notes]).toEqual(['finished', [expect.stringContaining('was not repeated')]]);
    expect(scoring.byModel).toBeGreaterThan(8);
  });
});

test('keyword runs do not wait for judging, and a run cancelled meanwhile stays cancelled', async () => {
  await useLlm();
  const release = holdJudging();
  const waiting = [];
  for (let at = 0; at < 8; at++) {
    waiting.push(
      await admin.api(routes.startRun, { params, body: { ...asked, question: `${harbourQuestion} ${at}` } }),
    );
  }
  await until(() => upstream.judgeCalls().length > 0);
  expect((await admin.run(params, { question: harbourQuestion })).status).toBe('finished');
  expect((await admin.api(routes.getRun, of(waiting[0]))).scoring.judging).not.toBeNull();

  await admin.api(routes.cancelRun, of(waiting[7]));
  release();
  const ended = await Promise.all(waiting.map(({ id }) => admin.settled(params, id)));
  expect(ended.map(({ status }) => status)).toEqual([...Array(7).fill('finished'), 'cancelled']);
  expect(JSON.stringify(upstream.calls.map(({ material }) => material))).not.toContain(
    `${harbourQuestion} 7`,
  );
});

describe('erasure', () => {
  const erase = async () => {
    const { items } = await admin.api(routes.listDocuments, { params });
    const documentId = items.find(({ names }) => names.includes('denial.txt')).id;
    await admin.api(routes.eraseDocument, { params: { ...params, documentId } });
  };
  const quoting = async () => {
    const rows = await server.sql(
      `SELECT j::text FROM judgements j WHERE case_id = $1 UNION ALL SELECT s::text FROM score_sets s WHERE case_id = $1
       UNION ALL SELECT n::text FROM narratives n WHERE case_id = $1`,
      [params.caseId],
    );
    return rows.filter((row) => JSON.stringify(row).includes('never signed')).length;
  };

  test('takes the judgements, rationales and narratives that quote the document', async () => {
    await useLlm();
    await admin.api(routes.writeNarrative, of(await admin.run(params, asked)));
    expect(await quoting()).toBe(4);
    await erase();
    expect(await quoting()).toBe(0);
  });

  test('also takes an answer that was on its way', async () => {
    await useLlm();
    const release = holdJudging();
    const { id } = await admin.api(routes.startRun, { params, body: asked });
    await until(() => upstream.judgeCalls().length > 0);
    await erase();
    release();
    expect((await admin.settled(params, id)).status).toBe('failed');
    await until(
      async () => (await server.sql(`SELECT 1 FROM outbox_jobs WHERE subject_id = $1`, [id])).length === 0,
    );
    expect(await quoting()).toBe(0);
  });
});
