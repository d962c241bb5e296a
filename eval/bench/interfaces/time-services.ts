import { routes } from '@trails/contracts';
import { untilIdle } from '../../server/team';
import { STAND_IN_MODEL as model } from '../../stand-ins/llm';
import type { Outside } from './outside';
import type { TimedCase } from './timed-case';

/** The routes that call a model, the web or a webhook. */
export async function timeServices(subject: TimedCase, { webhookUrl: url }: Outside): Promise<void> {
  const { params, run, topology } = subject;
  const api = subject.timing(subject.admin.api);
  await api(routes.setWebhook, { params, body: { url } });
  const { lastFailure } = await api(routes.testWebhook, { params });
  if (lastFailure) throw new Error(lastFailure);
  await api(routes.removeWebhook, { params });

  const { detail } = await api(routes.checkLlm, { params, body: { model } });
  if (detail) throw new Error(detail);
  await api(routes.changeModelSettings, { params, body: { llmModel: model } });
  const { question } = run.request;
  for (const route of [routes.estimateFramings, routes.suggestFramings])
    await api(route, { params, body: { question } });
  const body = { question, scorer: 'llm' } as const;
  await api(routes.estimateRun, { params, body });
  await subject.time('(a run that an LLM judges)', async () => {
    await subject.admin.api(routes.startRun, { params, body });
    await untilIdle(topology);
  });
  for (const route of [routes.estimateNarrative, routes.writeNarrative])
    await api(route, { params: { ...params, runId: run.id } });

  await api(routes.estimateResearch, { params });
  await api(routes.setResearchConsent, { params, body: { allowed: true } });
  await subject.time('(web research)', async () => {
    await api(routes.startResearch, { params, body: { request: { kind: 'question', question } } });
    await untilIdle(topology);
  });
  const [{ failure }] = (await api(routes.listResearch, { params })).items;
  if (failure) throw new Error(failure);
}
