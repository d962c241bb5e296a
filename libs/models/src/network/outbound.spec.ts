import { once } from 'node:events';
import timers from 'undici/lib/util/timers';
import { STAND_IN_MODEL, startStandInLlm } from '../../../../eval/stand-ins/llm';
import { serveOnLoopback } from '../../../../eval/stand-ins/loopback';
import { behindProxy, startForwardProxy } from '../../../../test/testing/forward-proxy';
import { LlmProxy } from '../llm/llm-proxy';
import { fetchOutside, proxyFor } from './outbound';

let proxy;
beforeEach(async () => (proxy = await startForwardProxy()));
afterEach(() => proxy.close());

it('asks HTTPS_PROXY for a tunnel', async () => {
  await expect(fetchOutside('https://outside.invalid/')).rejects.toThrow();
  expect(proxy.asked).toEqual(['CONNECT outside.invalid:443']);
});

it('leaves out loopback and what NO_PROXY names', () => {
  process.env.NO_PROXY = 'litellm,.inside.invalid';
  const urls = [
    'http://127.0.0.1:4000',
    'http://localhost',
    'http://litellm:4000',
    'https://s3.inside.invalid',
  ];
  expect(urls.map(proxyFor)).toEqual(['', '', '', '']);
  expect(proxyFor('https://outside.invalid')).toBe(proxy.url);
});

it('carries the calls to LiteLLM', async () => {
  const llm = await startStandInLlm();
  const { models } = await new LlmProxy({ LITELLM_BASE_URL: behindProxy(llm.url) })
    .list()
    .finally(() => llm.close());
  expect(models).toContainEqual(expect.objectContaining({ name: STAND_IN_MODEL }));
});

it('still waits for a reply after ten minutes on the clock of the HTTP client', async () => {
  const slow = await serveOnLoopback(() => {});
  const reply = fetchOutside(slow.url).then(({ status }) => status, String);
  const [, response] = await once(slow.server, 'request');
  for (const elapsedMs of [0, 600_000, 1000]) timers.tick(elapsedMs);
  response.end();
  expect(await reply.finally(() => slow.close())).toBe(200);
});
