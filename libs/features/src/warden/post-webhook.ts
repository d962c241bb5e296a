import { once } from 'node:events';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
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
  return name === 'AbortError'
    ? `No answer within ${TIMEOUT_MS / 1000} s.`
    : `No connection (${code ?? name}).`;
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
  const { href, protocol } = new URL(url);
  const agent = useAgent(href, { allowIPAddressList: allowedNetworks });
  try {
    const options = { method: 'POST', headers, agent, signal: AbortSignal.timeout(TIMEOUT_MS) };
    const request = (protocol === 'https:' ? https : http).request(href, options);
    const [response] = (await once(request.on('error', () => undefined).end(body), 'response')) as [
      IncomingMessage,
    ];
    const { statusCode = 0 } = response.destroy();
    return statusCode >= 200 && statusCode < 300 ? null : `The receiver answered ${statusCode}.`;
  } catch (error) {
    return describeFailure(error);
  }
}
