import type { OutgoingHttpHeaders } from 'node:http';
import { json } from 'node:stream/consumers';
import { sendJson, serveOnLoopback, type StandIn } from './loopback';

export const FIRECRAWL_KEY = 'fc-stand-in';

/** Fiction. A page's own 404 comes back as a success, as it does from Firecrawl. */
const SITE: Record<string, { markdown: string; metadata: object }> = {
  'https://post.example/violins': {
    markdown: 'Orla Quill signed out the crate of violins on Monday. The warehouse has said nothing.',
    metadata: {
      title: 'Violins "missing"',
      ogSiteName: 'The Harbour Post',
      publishedTime: '2024-03-14T08:00:00.000Z',
      statusCode: 200,
    },
  },
  'https://echo.example/haulage': {
    markdown: 'Brandt Haulage employs Orla Quill as a driver.',
    metadata: { title: 'Local firms', statusCode: 200 },
  },
  'https://gone.example/': { markdown: 'Not found', metadata: { statusCode: 404 } },
};

interface Asked {
  url: string;
  limit?: number;
}

export interface StandInFirecrawl extends StandIn {
  calls: { path?: string; body: Asked; atMs: number }[];
  /** Each answers one request first: any, or one for the page at `url`. With no status, it never answers. */
  faults: { status?: number; url?: string; body?: object; headers?: OutgoingHttpHeaders }[];
  reset(): void;
}

function scraped(url: string): object {
  return { ...SITE[url], metadata: { ...SITE[url].metadata, sourceURL: url, creditsUsed: 1 } };
}

/** Answers as Firecrawl's v2 API does. */
export async function startStandInFirecrawl(): Promise<StandInFirecrawl> {
  const served = await serveOnLoopback(async (request, response) => {
    const refuse = (status: number, error: string): void =>
      sendJson(response, status, { success: false, error });
    const give = (data: object, more = {}): void => sendJson(response, 200, { success: true, data, ...more });
    const body = (await json(request)) as Asked;
    standIn.calls.push({ path: request.url, body, atMs: Date.now() });
    const fault = standIn.faults.find(({ url }) => !url || url === body.url);
    if (fault) standIn.faults.splice(standIn.faults.indexOf(fault), 1);
    if (fault && !fault.status) return;
    if (fault?.status)
      return sendJson(
        response,
        fault.status,
        fault.body ?? { success: false, error: 'Refused' },
        fault.headers,
      );
    if (request.headers.authorization !== `Bearer ${FIRECRAWL_KEY}`) return refuse(401, 'Unauthorized');
    if (request.url === '/v2/scrape') return give(scraped(body.url));
    if (request.url !== '/v2/search') return refuse(404, 'Not found');
    const urls = Object.keys(SITE).slice(0, body.limit);
    give({ web: urls.map((url) => ({ url })) }, { creditsUsed: 2 });
  });
  const standIn: StandInFirecrawl = {
    ...served,
    calls: [],
    faults: [],
    reset: () => void Object.assign(standIn, { calls: [], faults: [] }),
  };
  return standIn;
}
