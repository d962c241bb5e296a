import { setTimeout } from 'node:timers/promises';
import { createClient, routes, SOCKET_PATH } from '@trails/contracts';
import { io } from 'socket.io-client';

/** Polls until `read` returns something truthy, and returns that. */
export async function until(read, timeoutMs = 30_000) {
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await setTimeout(25)) {
    const value = await read();
    if (value) return value;
  }
  throw new Error(`Still false after ${timeoutMs} ms: ${read}`);
}

/** The problem that a call was refused with. Fails if it succeeds. */
export async function refusalOf(call) {
  const outcome = await call.then(
    () => new Error('The call succeeded'),
    (error) => error,
  );
  if (!outcome.problem) throw outcome;
  return outcome.problem;
}

/** One person's view of a server: the typed client, sockets, and the steps that most specs take. */
export function connect(url, cookie?, token?) {
  const headers = { ...(cookie && { cookie }), ...(token && { authorization: `Bearer ${token}` }) };
  const client = createClient({ baseUrl: url, headers });
  const sockets = [];

  /** Every reply is held to the schema that the route declares. */
  const api = async (route, request = {}) => {
    const reply = await client(route, request);
    if (route.response) expect(route.response.parse(reply)).toEqual(reply);
    return reply;
  };

  const person = {
    api,
    cookie,
    headers,

    /** A connected socket. `received` lists its events as [name, payload]. */
    async socket(extraHeaders = {}) {
      const socket = io(url, {
        path: SOCKET_PATH,
        transports: ['websocket'],
        extraHeaders: { ...headers, ...extraHeaders },
        reconnection: false,
        forceNew: true,
      });
      sockets.push(socket);
      const received = [];
      socket.onAny((...event) => received.push(event));
      await new Promise((resolve, reject) => socket.once('connect', resolve).once('connect_error', reject));
      return Object.assign(socket, { received });
    },

    closeSockets: () => sockets.forEach((socket) => socket.close()),

    /** Uploads `{ name: content }` without waiting for it to be read. */
    async send(params, contents) {
      const files = Object.entries(contents).map(([name, content]) => ({
        name,
        content: new Blob([content]),
      }));
      return (await api(routes.uploadDocuments, { params, files })).documents;
    },

    /** Uploads, waits until all is read, and returns the case's documents. */
    async upload(params, contents) {
      await person.send(params, contents);
      await until(async () => (await api(routes.getCase, { params })).documentCounts.pending === 0);
      return (await api(routes.listDocuments, { params, query: { limit: 1000 } })).items;
    },

    /** Waits until a run has left the queue, and returns it whole. */
    settled: (params, runId) =>
      until(async () => {
        const run = await api(routes.getRun, { params: { ...params, runId } });
        return run.status !== 'queued' && run;
      }),

    async run(params, body) {
      return person.settled(params, (await api(routes.startRun, { params, body })).id);
    },
  };
  return person;
}
