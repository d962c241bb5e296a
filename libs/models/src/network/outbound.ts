import { getProxyForUrl } from 'proxy-from-env';
import type { Dispatcher } from 'undici';

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;
/** Callers set their own limits. These would otherwise end every wait at 300 s. */
const NO_TIME_LIMITS = { headersTimeout: 0, bodyTimeout: 0 };

const dispatchers = new Map<string, Dispatcher>();

/** The proxy that HTTPS_PROXY, HTTP_PROXY and NO_PROXY choose, or ''. A proxy's loopback is not ours. */
export function proxyFor(url: string): string {
  const proxy = LOOPBACK.test(new URL(url).hostname) ? '' : getProxyForUrl(url);
  return /^https?:/i.test(proxy) ? proxy : '';
}

/** Connects through the proxy, or directly where it is ''. The library is large, and most commands never need it. */
export async function dispatcherThrough(proxy: string): Promise<Dispatcher> {
  const { Agent, ProxyAgent } = await import('undici');
  const dispatcher =
    dispatchers.get(proxy) ??
    (proxy
      ? new ProxyAgent({ uri: proxy, proxyTunnel: false, ...NO_TIME_LIMITS })
      : new Agent(NO_TIME_LIMITS));
  dispatchers.set(proxy, dispatcher);
  return dispatcher;
}

/** `fetch` for outside services. It honours the proxy variables, and only its signal limits its time. */
export async function fetchOutside(input: string | URL | Request, init?: RequestInit): Promise<Response> {
  const dispatcher = await dispatcherThrough(proxyFor(input instanceof Request ? input.url : String(input)));
  return fetch(input, { ...init, dispatcher } as RequestInit);
}
