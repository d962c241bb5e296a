import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

export const FIRECRAWL_KEY = 'fc-stand-in';

/** Fiction. A page's own 404 comes back as a success, as it does from Firecrawl. */
const SITE = {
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

/** A loopback server that answers as Firecrawl's v2 API does. Each of `faults` answers one request first. */
export async function startStandInFirecrawl() {
  const server = createServer(async (request, response) => {
    const send = (status, body, headers = {}) =>
      response
        .writeHead(status, { 'content-type': 'application/json', ...headers })
        .end(JSON.stringify(body));
    const body = await json(request);
    standIn.calls.push({ path: request.url, body, atMs: Date.now() });
    const fault = standIn.faults.shift();
    if (fault) return send(fault.status, fault.body ?? { success: false, error: 'Refused' }, fault.headers);
    if (request.headers.authorization !== `Bearer ${FIRECRAWL_KEY}`)
      return send(401, { success: false, error: 'Unauthorized' });

    const scraped = (url) => ({ ...SITE[url], metadata: { ...SITE[url].metadata, sourceURL: url } });
    if (request.url === '/v2/scrape') return send(200, { success: true, data: scraped(body.url) });
    if (request.url !== '/v2/search') return send(404, { success: false, error: 'Not found' });
    const web = Object.keys(SITE)
      .slice(0, body.limit)
      .map((url) => ({ url, ...(body.scrapeOptions && scraped(url)) }));
    send(200, { success: true, data: { web } });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const standIn = {
    url: `http://127.0.0.1:${server.address().port}`,
    calls: [],
    faults: [],
    reset: () => Object.assign(standIn, { calls: [], faults: [] }),
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
  return standIn;
}
