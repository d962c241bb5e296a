import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { dispatcherThrough, proxyFor } from '@trails/models';
import ipaddr from 'ipaddr.js';
import { useAgent } from 'request-filtering-agent';
import { Webhook } from 'standardwebhooks';

const TIMEOUT_MS = 10_000;

export interface WebhookMessage {
  /** The same for each attempt, so that the receiver can drop repeats. */
  id: string;
  type: string;
  timestamp: string;
  data: object;
}

function describeFailure(error: unknown): string {
  const { name, message, code } = error as NodeJS.ErrnoException;
  // The filter's own words would tell an admin what a name resolves to inside the server's network.
  if (message.includes('is not allowed')) {
    return "The address is not a public one. The server's operator can allow it in TRAILS_WEBHOOK_NETWORKS.";
  }
  return name === 'AbortError' || name === 'TimeoutError'
    ? `No answer within ${TIMEOUT_MS / 1000} s.`
    : `No connection (${code ?? name}).`;
}

interface Post {
  url: URL;
  headers: Record<string, string>;
  body: string;
  signal: AbortSignal;
}

async function postDirectly({ url, body, ...options }: Post, allowedNetworks: string[]): Promise<number> {
  const agent = useAgent(url.href, { allowIPAddressList: allowedNetworks });
  const request = (url.protocol === 'https:' ? https : http).request(url, {
    method: 'POST',
    agent,
    ...options,
  });
  const [response] = (await once(request.on('error', () => undefined).end(body), 'response')) as [
    IncomingMessage,
  ];
  return response.destroy().statusCode ?? 0;
}

function isAllowed(address: string, allowedNetworks: string[]): boolean {
  const ip = ipaddr.parse(address);
  const holds = (network: string): boolean => {
    const [base, bits] = network.includes('/')
      ? ipaddr.parseCIDR(network)
      : [ipaddr.parse(network), ip.toByteArray().length * 8];
    return base.kind() === ip.kind() && ip.match(base, bits);
  };
  return ip.range() === 'unicast' || allowedNetworks.some(holds);
}

/** The proxy is given the address that was checked, and never a name that it could resolve to another. */
async function postThrough(
  proxy: string,
  { url, headers, ...options }: Post,
  allowedNetworks: string[],
): Promise<number> {
  const { address, family } = await lookup(url.hostname.replace(/^\[|\]$/g, ''));
  if (!isAllowed(address, allowedNetworks)) throw new Error('The address is not allowed');
  const { origin } = Object.assign(new URL(url), { hostname: family === 6 ? `[${address}]` : address });
  const { statusCode, body } = await (
    await dispatcherThrough(proxy)
  ).request({
    method: 'POST',
    origin,
    path: url.pathname + url.search,
    headers: { ...headers, host: url.host },
    ...options,
  });
  body.on('error', () => undefined).destroy();
  return statusCode;
}

/**
 * Sends one message, signed as Standard Webhooks describes, and returns why it failed or null. The
 * address is checked as the connection is made, so DNS cannot swap it, and no redirect is followed.
 */
export async function postWebhook(
  { url, secret }: { url: string; secret: string },
  { id, ...message }: WebhookMessage,
  allowedNetworks: string[],
): Promise<string | null> {
  const body = JSON.stringify(message);
  const now = new Date();
  const headers = {
    'content-type': 'application/json',
    'webhook-id': id,
    'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
    'webhook-signature': new Webhook(secret).sign(id, now, body),
  };
  const post = { url: new URL(url), headers, body, signal: AbortSignal.timeout(TIMEOUT_MS) };
  const proxy = proxyFor(url);
  try {
    const statusCode = await (proxy
      ? postThrough(proxy, post, allowedNetworks)
      : postDirectly(post, allowedNetworks));
    return statusCode >= 200 && statusCode < 300 ? null : `The receiver answered ${statusCode}.`;
  } catch (error) {
    return describeFailure(error);
  }
}
