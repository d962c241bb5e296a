import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { ApiError, routes, routeUrl } from '@trails/contracts';
import type { TimedCase } from './timed-case';

/** The handshake and every tool that the server lists, through the protocol's own client. */
export async function timeMcp(subject: TimedCase): Promise<void> {
  const { admin, params, run, topology } = subject;
  await subject.time('listenMcp', () =>
    admin.api(routes.listenMcp, { params }).catch((error: unknown) => {
      if (!(error instanceof ApiError && error.problem.status === 405)) throw error;
    }),
  );
  const client = new Client({ name: 'benchmark', version: '1' });
  const url = new URL(routeUrl(routes.callMcp, { params: { ...params } }), topology.urls[0]);
  const transport = new StreamableHTTPClientTransport(url, {
    requestInit: { headers: { cookie: admin.cookie } },
  });
  await subject.time('callMcp, the handshake', () => client.connect(transport));
  const { tools } = await subject.time('callMcp', () => client.listTools());

  const [{ id: fragmentId }] = run.fragments;
  const { question } = run.request;
  const known = { ...params, runId: run.id, fragmentId, suppressed: [fragmentId], question, q: question };
  for (const { name } of tools) {
    const reply = await subject.time(`callMcp ${name}`, () => client.callTool({ name, arguments: known }));
    if (reply.isError) throw new Error(`${name} failed: ${JSON.stringify(reply.content)}`);
  }
  await client.close();
}
