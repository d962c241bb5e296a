import { routes } from '@trails/contracts';
import { serveOnLoopback } from '../../../../eval/stand-ins/loopback';
import { behindProxy, startForwardProxy } from '../../../../test/testing/forward-proxy';
import { clientFor } from './connection';
import { fetchWithCookies } from './cookies';
import { socketAgentFor } from './through-proxy';
import { watchCase } from './watch-case';

let proxy, server, url;
beforeEach(async () => {
  proxy = await startForwardProxy();
  server = await serveOnLoopback((_, response) =>
    response.setHeader('content-type', 'application/json').end('{"name":"Ada"}'),
  );
  url = behindProxy(server.url);
});
afterEach(() => Promise.all([proxy.close(), server.close()]));

it('calls a server through the proxy, with a token or with cookies', async () => {
  for (const api of [clientFor(url, {}), clientFor(url, {}, fetchWithCookies())])
    expect(await api(routes.getAccount, {})).toEqual({ name: 'Ada' });
  expect(proxy.asked).toEqual([new URL(url).host, new URL(url).host]);
});

it('asks the proxy for a tunnel for its websocket, and goes on where that is refused', async () => {
  const params = { workspaceId: 'w', caseId: 'c' };
  const asked = await watchCase(
    { url, token: 't', api: clientFor(url, {}) } as any,
    params,
    async () => proxy.asked[0],
  );
  expect(asked).toBe(`CONNECT ${new URL(url).host}`);
});

it('leaves out loopback, and what NO_PROXY names', async () => {
  await clientFor(server.url, {})(routes.getAccount, {});
  expect(proxy.asked).toEqual([]);
  process.env.NO_PROXY = new URL(url).hostname;
  expect(await socketAgentFor(url)).toBeUndefined();
});
