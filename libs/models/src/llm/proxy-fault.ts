import { APIConnectionError, APIConnectionTimeoutError, APIError } from 'openai/error';
import { ModelError } from '../model-error';
import { readRetryAfter, readWaitIn } from '../retry-after';

const EXPLANATIONS = {
  'no-key': 'The proxy or the provider has no valid key for this model.',
  unreachable: 'The proxy or the provider could not be reached.',
  timeout: 'The model did not answer in time.',
  budget: "The proxy's or the provider's budget is used up.",
  busy: 'The provider is limiting the rate of requests.',
  'unknown-model': 'The proxy has no model of this name.',
  retired: "The provider has no such model, and may have retired it. Change the model in the proxy's config.",
  refused: 'The provider refused the request.',
};

/** A failed call. Its words are always ours: a provider's own can quote the key or the evidence. */
export class ProxyFault extends ModelError {
  constructor(
    readonly kind: keyof typeof EXPLANATIONS,
    /** Set when trying again may help and cannot be billed twice: the wait that was asked for, or 0. */
    readonly retryAfterMs?: number,
    /** The model may have done the work although no answer came. */
    readonly mayBeBilled = false,
  ) {
    super(EXPLANATIONS[kind]);
  }
}

const NEVER_CONNECTED = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|UND_ERR_CONNECT_TIMEOUT)$/;

const MISSING_KEY =
  /AuthenticationError|no_db_connection|Missing credentials|Missing \w+ API key|API_KEY is not set|api_key client option/;

/** LiteLLM's statuses vary with the provider, so its messages have to be read too. */
export function faultOf(error: unknown): ProxyFault {
  if (error instanceof APIConnectionTimeoutError) return new ProxyFault('timeout', undefined, true);
  if (error instanceof APIConnectionError || !(error instanceof APIError)) {
    const { code = '' } = (error as { cause?: { cause?: { code?: string } } }).cause?.cause ?? {};
    return new ProxyFault('unreachable', undefined, !NEVER_CONNECTED.test(code));
  }
  const { status = 500, headers, type, code, message } = error as APIError;
  const said = `${type} ${code} ${message}`;
  if (status === 402 || isSpent(said)) {
    return new ProxyFault('budget');
  }
  if (status === 401 || status === 403 || MISSING_KEY.test(said)) {
    return new ProxyFault('no-key');
  }
  if (status === 408 || status === 504) return new ProxyFault('timeout', undefined, true);
  if (status === 429) return new ProxyFault('busy', retryAfterMs(headers, said));
  if (status === 404 && /litellm\.NotFoundError/.test(said)) return new ProxyFault('retired');
  if (status === 404 || /Invalid model name/.test(said)) return new ProxyFault('unknown-model');
  return status >= 500
    ? new ProxyFault('unreachable', retryAfterMs(headers, said))
    : new ProxyFault('refused');
}

/** Gemini speaks of a quota for its limits by the minute too. It names the quota, or a wait. */
function isSpent(said: string): boolean {
  if (/budget_exceeded|insufficient_quota|credit balance is too low|RequestsPerDay|PerModelPerDay/.test(said))
    return true;
  return (
    /exceeded your current quota/.test(said) && !/PerMinute/.test(said) && readWaitIn(said) === undefined
  );
}

function retryAfterMs(headers: Headers | undefined, said: string): number {
  return (
    readRetryAfter(headers?.get('retry-after') ?? headers?.get('llm_provider-retry-after')) ??
    readWaitIn(said) ??
    0
  );
}
