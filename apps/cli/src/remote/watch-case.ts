import { type ApiSocket, CaseFollower, SOCKET_PATH } from '@trails/contracts';
import { io } from 'socket.io-client';
import { type Remote, RemoteError } from './connection';
import { socketAgentFor } from './through-proxy';

/** Covers a proxy that lets no websocket through, and a server that is restarting. */
const POLL_MS = 2000;
const OUTAGE_MS = 120_000;

/** Calls `check` whenever the case changes, until it returns something. `listen` may hear the socket too. */
export async function watchCase<Result>(
  { url, token, api }: Remote,
  params: { workspaceId: string; caseId: string },
  check: () => Promise<Result | undefined>,
  listen?: (socket: ApiSocket) => void,
): Promise<Result> {
  const extraHeaders = { authorization: `Bearer ${token}` };
  // The option is typed for browsers, and under Node takes an agent.
  const agent = (await socketAgentFor(url)) as unknown as string;
  const socket: ApiSocket = io(url, { path: SOCKET_PATH, transports: ['websocket'], extraHeaders, agent });
  let wake = (): void => undefined;
  const follower = new CaseFollower({ socket, api, params, onEvent: () => wake(), onJoin: () => wake() });
  const poll = setInterval(() => {
    // socket.io does not come back by itself after the server has ended the connection.
    if (!socket.active) socket.connect();
    wake();
  }, POLL_MS);
  listen?.(socket);
  try {
    for (let answeredAtMs = Date.now(); ;) {
      const woken = new Promise<void>((resolve) => (wake = resolve));
      try {
        const result = await check();
        if (result !== undefined) return result;
        answeredAtMs = Date.now();
      } catch (error) {
        const isOutage = error instanceof RemoteError && (error.status ?? 500) >= 500;
        if (!isOutage || Date.now() - answeredAtMs > OUTAGE_MS) throw error;
      }
      await woken;
    }
  } finally {
    clearInterval(poll);
    follower.stop();
    socket.close();
  }
}
