import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { FIRECRAWL_KEY, startStandInFirecrawl } from '../../../../eval/stand-ins/firecrawl';
import { behindProxy, startForwardProxy } from '../../../../test/testing/forward-proxy';
import { Firecrawl } from './firecrawl';

const url = 'https://post.example/violins';
let standIn;
let firecrawl;

beforeAll(async () => {
  standIn = await startStandInFirecrawl();
});
const connect = (options = {}) => new Firecrawl({ baseUrl: standIn.url, apiKey: FIRECRAWL_KEY, ...options });
beforeEach(() => {
  standIn.reset();
  firecrawl = connect();
});
afterAll(() => standIn.close());

it('asks for a fresh, verified copy that is not cached, and leaves out a page that answered 404', async () => {
  expect(await firecrawl.search('violins', 3)).toMatchObject([
    { url, siteName: 'The Harbour Post' },
    { markdown: expect.stringContaining('Brandt') },
    { url: 'https://gone.example/', reason: 'The page answered 404.' },
  ]);
  const safe = { maxAge: 0, storeInCache: false, skipTlsVerification: false };
  expect(standIn.calls).toMatchObject([
    { path: '/v2/search' },
    ...Array(3).fill({ path: '/v2/scrape', body: safe }),
  ]);
  expect(standIn.calls[0].body).not.toHaveProperty('scrapeOptions');
  expect(firecrawl).toMatchObject({ credits: 5, pages: { done: 3, total: 3 } });
});

it('retries 408, 429 and 5xx, waiting as long as it is told', async () => {
  standIn.faults = [
    [408, 0],
    [429, 1],
    [503, 0],
  ].map(([status, seconds]) => ({ status, headers: { 'retry-after': seconds } }));
  expect(await firecrawl.scrape(url)).toHaveProperty('markdown');
  expect(standIn.calls[2].atMs - standIn.calls[1].atMs).toBeGreaterThanOrEqual(990);
});

it.each([
  [{ status: 402 }, 1, /no credits/],
  [{ status: 401 }, 1, /API key/],
  [{ status: 200, body: { data: 7 } }, 1, /not in its format/],
  [{ status: 429, headers: { 'retry-after': 3600 } }, 1, /429/],
  [
    { status: 500, body: { error: 'Bad certificate', code: 'SCRAPE_SSL_ERROR' } },
    1,
    /fetch it: Bad certificate/,
  ],
  [
    { status: 200, body: { error: 'No such host', code: 'SCRAPE_DNS_RESOLUTION_ERROR' } },
    1,
    /fetch it: No such host/,
  ],
  [{ status: 500, headers: { 'retry-after': 0 } }, 4, /500: Refused/],
])('gives up on %j after %i calls, with the cause', async (fault, calls, message) => {
  standIn.faults = Array(9).fill(fault);
  await expect(firecrawl.scrape(url)).rejects.toThrow(message);
  expect(standIn.calls).toHaveLength(calls);
});

it('waits out a 429 that gives its wait only in the message', async () => {
  standIn.faults = [
    { status: 429, body: { error: 'Rate limit exceeded. Please retry after 1s, resets at noon' } },
  ];
  await firecrawl.scrape(url);
  expect(standIn.calls[1].atMs - standIn.calls[0].atMs).toBeGreaterThanOrEqual(1990);
});

it.each([
  [{ status: 500, body: { error: 'Blocked', code: 'SCRAPE_ALL_ENGINES_FAILED' } }, /Blocked/],
  [{ status: 402 }, /no credits/],
])('keeps the other pages of a search when one meets %j', async (fault, reason) => {
  standIn.faults = [{ ...fault, url: 'https://echo.example/haulage' }];
  expect(await firecrawl.search('violins', 2)).toMatchObject([
    { markdown: expect.any(String) },
    { reason: expect.stringMatching(reason) },
  ]);
});

it('ends a silent try at its limit, even after a garbage collection, and does not repeat it', async () => {
  standIn.faults = [{}];
  setFlagsFromString('--expose-gc');
  setTimeout(runInNewContext('gc'), 100);
  const silent = connect({ replyTimeoutMs: 1000, signal: new AbortController().signal });
  await expect(silent.scrape(url)).rejects.toThrow('no answer within 1 seconds');
  expect(standIn.calls).toHaveLength(1);
});

it('goes through a proxy', async () => {
  const proxy = await startForwardProxy();
  const page = connect({ baseUrl: behindProxy(standIn.url) }).scrape(url);
  expect(await page.finally(() => proxy.close())).toHaveProperty('markdown');
});
