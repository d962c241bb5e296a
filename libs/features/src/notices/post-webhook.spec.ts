import dns from 'node:dns/promises';
import { serveOnLoopback } from '../../../../eval/stand-ins/loopback';
import { behindProxy, startForwardProxy } from '../../../../test/testing/forward-proxy';
import { postWebhook } from './post-webhook';

it('goes through a proxy, and gives it only an address that has passed the check', async () => {
  const hosts = [];
  const receiver = await serveOnLoopback((request, response) =>
    response.end(void hosts.push(request.headers.host)),
  );
  const proxy = await startForwardProxy();
  jest.spyOn(dns, 'lookup').mockResolvedValue({ address: '127.0.0.1', family: 4 });
  const url = behindProxy(receiver.url);
  const post = (allowed) =>
    postWebhook(
      { url, secret: 'whsec_c2VjcmV0' },
      { id: 'one', type: 'test', timestamp: '', data: {} },
      allowed,
    );
  const outcomes = [await post([]), await post(['127.0.0.1'])];
  await Promise.all([proxy.close(), receiver.close()]);

  expect(outcomes).toEqual([expect.stringContaining('not a public one'), null]);
  expect(proxy.asked).toEqual([new URL(receiver.url).host]);
  expect(hosts).toEqual([new URL(url).host]);
});
