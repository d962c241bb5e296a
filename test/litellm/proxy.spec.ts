import { routes } from '@trails/contracts';
import { LlmProxy } from '@trails/models';
import { harbourFiles, harbourQuestion } from '../testing/evidence';
import { startTestServer } from '../testing/server';
import { MASTER_KEY, PROVIDERS, startLiteLlm } from './testing/litellm';
import { startProviders } from './testing/providers';

let providers, proxy, server, admin, params;
beforeAll(async () => {
  providers = await startProviders();
  proxy = await startLiteLlm(providers.url);
  server = await startTestServer({ LITELLM_BASE_URL: proxy.url, LITELLM_API_KEY: MASTER_KEY });
  admin = await server.addPerson(await server.addWorkspace(), 'admin');
  params = await server.addCase(admin);
  await admin.upload(params, harbourFiles);
}, 300_000);
beforeEach(() => void Object.assign(providers, { calls: [], faults: [] }));
afterAll(() => Promise.all([server?.close(), proxy?.stop(), providers.close()]));

const check = (model) => admin.api(routes.checkLlm, { params, body: { model } });

async function runWith(llmModel, question = harbourQuestion) {
  await admin.api(routes.changeModelSettings, { params, body: { llmModel } });
  return admin.run(params, { question, seed: 'one', cold: true, scorer: 'llm' });
}

test('the shipped config lists five providers with their prices, and calls none to do so', async () => {
  const { state, models } = await admin.api(routes.listLlms, { params });
  expect(state).toBe('available');
  const shipped = models.filter(({ name }) => PROVIDERS.includes(name));
  expect(shipped.map(({ provider }) => provider).sort()).toEqual([
    'anthropic',
    'fireworks_ai',
    'gemini',
    'ollama_chat',
    'openai',
  ]);
  expect(shipped.map(({ usdPerToken }) => usdPerToken)).not.toContain(null);
  expect(providers.calls).toEqual([]);
});

test.each(PROVIDERS)(
  '%s judges and narrates in its own wire format, at the cost that the proxy reports',
  async (name) => {
    expect(await check(name)).toEqual({ state: 'available', detail: null });
    const run = await runWith(name);
    expect(run.scoring).toMatchObject({ model: name, byKeyword: 0, notes: [] });
    expect(run.scoring.byModel).toBeGreaterThan(2);
    const { usdPerToken } = (await admin.api(routes.listLlms, { params })).models.find(
      (model) => model.name === name,
    );
    expect(run.scoring.costUsd).toBeCloseTo(2 * (1000 * usdPerToken.input + 100 * usdPerToken.output), 7);
    expect(
      (await admin.api(routes.writeNarrative, { params: { ...params, runId: run.id } })).account,
    ).not.toEqual([]);
    expect(providers.calls).toHaveLength(4);
  },
);

test.each(['openai', 'claude', 'gemini', 'fireworks'])('%s with no key reads no-key', async (name) => {
  providers.faults = [{ status: 401, error: { message: 'No key' } }];
  expect((await check(`keyless-${name}`)).state).toBe('no-key');
});

test('a wrong key for the proxy reads no-key, and an unknown model is named as such', async () => {
  expect(
    (await new LlmProxy({ LITELLM_BASE_URL: proxy.url, LITELLM_API_KEY: 'sk-wrong' }).list()).state,
  ).toBe('no-key');
  expect((await check('absent')).detail).toBe('The proxy has no model of this name.');
});

test("a provider's 429 is retried after the wait that it asks for, by us and not by the proxy too", async () => {
  providers.faults = [{ status: 429, error: { message: 'Slow down' }, headers: { 'retry-after': '2' } }];
  expect((await runWith('openai', 'Who paid for a berth?')).scoring.notes).toEqual([]);
  expect(providers.calls).toHaveLength(3);
  expect(providers.calls[1].atMs - providers.calls[0].atMs).toBeGreaterThan(1990);
});

test("a provider's exhausted quota is not retried", async () => {
  providers.faults = [
    { status: 429, error: { message: 'You exceeded your current quota', type: 'insufficient_quota' } },
  ];
  expect((await runWith('openai', 'Who drives the van?')).scoring.notes).toContainEqual(
    expect.stringContaining('budget'),
  );
  expect(providers.calls).toHaveLength(1);
});

const geminiQuota = (quotaId) => ({
  status: 429,
  error: {
    code: 429,
    status: 'RESOURCE_EXHAUSTED',
    message:
      'You exceeded your current quota, please check your plan and billing details. Please retry in 1.2s.',
    details: [{ violations: [{ quotaId }] }, { retryDelay: '1s' }],
  },
});
const emptyBalance = {
  type: 'invalid_request_error',
  message: 'Your credit balance is too low to access the Anthropic API.',
};
const notDeployed = { code: 'NOT_FOUND', message: 'Model not found, inaccessible, and/or not deployed' };

test("Gemini's limit by the minute is waited out", async () => {
  providers.faults = [geminiQuota('GenerateRequestsPerMinutePerProjectPerModel-FreeTier')];
  expect((await check('gemini')).state).toBe('available');
  expect(providers.calls[1].atMs - providers.calls[0].atMs).toBeGreaterThan(1200);
});

test.each([
  ['gemini', 'budget', /used up/, geminiQuota('GenerateRequestsPerDayPerProjectPerModel-FreeTier')],
  ['claude', 'budget', /used up/, { status: 400, error: emptyBalance }],
  ['fireworks', 'no-model', /provider has no such model/, { status: 404, error: notDeployed }],
  ['openai', 'refused', /refused/, { status: 400, error: { message: 'Not in your region' } }],
  [
    'openai',
    'busy',
    /rate/,
    { status: 429, error: { message: 'Slow down' }, headers: { 'retry-after': '600' } },
  ],
])('a test of %s reads %s after one call, with the cause', async (name, state, detail, fault) => {
  providers.faults = [fault];
  expect(await check(name)).toEqual({ state, detail: expect.stringMatching(detail) });
  expect(providers.calls).toHaveLength(1);
});

test('with the proxy stopped, a judged question is answered alike, and its run verifies', async () => {
  const before = await runWith('claude');
  await proxy.stop();
  const after = await admin.run(params, {
    question: harbourQuestion,
    seed: 'one',
    cold: true,
    scorer: 'llm',
  });
  expect([after.hash, after.scoring.notes]).toEqual([before.hash, []]);
  expect((await admin.api(routes.verifyRun, { params: { ...params, runId: before.id } })).outcome).toBe(
    'same',
  );
  expect((await admin.api(routes.listLlms, { params })).state).toBe('unreachable');
});
