import { FIRECRAWL_KEY, startStandInFirecrawl } from '../../../../eval/stand-ins/firecrawl';
import { Firecrawl } from './firecrawl';

const url = 'https://post.example/violins';
let standIn;
let firecrawl;

beforeAll(async () => {
  standIn = await startStandInFirecrawl();
  firecrawl = new Firecrawl({ baseUrl: standIn.url, apiKey: FIRECRAWL_KEY });
});
beforeEach(() => standIn.reset());
afterAll(() => standIn.close());

it('asks for a fresh, verified copy that is not cached, and leaves out a page that answered 404', async () => {
  expect(await firecrawl.search('violins', 3)).toMatchObject([
    { url, siteName: 'The Harbour Post' },
    { markdown: expect.stringContaining('Brandt') },
    { url: 'https://gone.example/', reason: 'The page answered 404.' },
  ]);
  await firecrawl.scrape(url);
  const safe = { maxAge: 0, storeInCache: false, skipTlsVerification: false };
  expect(standIn.calls).toMatchObject([
    { body: { query: 'violins', scrapeOptions: safe } },
    { body: { url, ...safe } },
  ]);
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
  [{ status: 500, headers: { 'retry-after': 0 } }, 4, /500: Refused/],
])('gives up on %j after %i calls, with the cause', async (fault, calls, message) => {
  standIn.faults = Array(9).fill(fault);
  await expect(firecrawl.scrape(url)).rejects.toThrow(message);
  expect(standIn.calls).toHaveLength(calls);
});
