import type { Agent } from 'node:http';
import { fetchOutside, proxyFor } from '@trails/models/network/outbound';

/** `fetch`, through the proxy that the environment names for the server. Without one, no further library is loaded. */
export const fetchFromServer: typeof fetch = (input, init) =>
  (proxyFor(input instanceof Request ? input.url : String(input)) ? fetchOutside : fetch)(input, init);

/** Tunnels a websocket through the same proxy. Undefined where there is none. */
export async function socketAgentFor(url: string): Promise<Agent | undefined> {
  const proxy = proxyFor(url);
  return proxy ? new (await import('https-proxy-agent')).HttpsProxyAgent(proxy) : undefined;
}
