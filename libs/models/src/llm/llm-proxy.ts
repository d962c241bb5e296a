import { setTimeout } from 'node:timers/promises';
import { ASSUMED_USD_PER_TOKEN, type LlmList, type LlmProfile, type Settings } from '@trails/contracts';
import type OpenAI from 'openai';
import { z } from 'zod';
import { fetchOutside } from '../network/outbound';
import { faultOf, ProxyFault } from './proxy-fault';

export type ProxySettings = Pick<
  Settings,
  'LITELLM_BASE_URL' | 'LITELLM_API_KEY' | 'LITELLM_TIMEOUT_SECONDS'
>;

export interface Prompt {
  system: string;
  user: string;
  /** A JSON Schema. Providers may ignore it, so every reply is validated anyway. */
  schema?: Record<string, unknown>;
  maxTokens: number;
}

export interface Completion {
  text: string;
  isCutOff: boolean;
  /** Null when the reply tells neither its cost nor its tokens. */
  costUsd: number | null;
}

const LISTING_TIMEOUT_MS = 10_000;
const RETRIES = 3;
const FIRST_PAUSE_MS = 250;
/** Rate limits are by the minute. */
const LONGEST_PAUSE_MS = 65_000;

const listingSchema = z.object({ data: z.array(z.object({ id: z.string() })) });
const detailsSchema = z.object({
  data: z.array(
    z.object({
      model_name: z.string(),
      litellm_params: z.object({ model: z.string(), input_cost_per_token: z.number().nullish() }),
      model_info: z.object({
        input_cost_per_token: z.number().nullish(),
        output_cost_per_token: z.number().nullish(),
      }),
    }),
  ),
});

export function unknownProfile(name: string): LlmProfile {
  return { name, provider: 'unknown', target: name, usdPerToken: null };
}

export function priceOf({ usdPerToken }: LlmProfile, inputTokens: number, outputTokens: number): number {
  const { input, output } = usdPerToken ?? ASSUMED_USD_PER_TOKEN;
  return input * inputTokens + output * outputTokens;
}

/** A LiteLLM proxy, or any other server that speaks OpenAI's API. */
export class LlmProxy {
  private client?: OpenAI;

  constructor(private readonly settings: ProxySettings) {}

  /** Costs nothing: LiteLLM's /health would call every model for real. */
  async list(): Promise<LlmList> {
    if (!this.settings.LITELLM_BASE_URL)
      return { state: 'unreachable', detail: 'LITELLM_BASE_URL is not set.', models: [] };
    const read = async (path: string): Promise<unknown> =>
      (await this.connect()).get(path, { signal: AbortSignal.timeout(LISTING_TIMEOUT_MS) });
    try {
      const [listing, details] = await Promise.all([read('/models'), read('/model/info').catch(() => null)]);
      const described = detailsSchema.safeParse(details).data?.data ?? [];
      const models = listingSchema.parse(listing).data.map(({ id }) => {
        const row = described.find(({ model_name: name }) => name === id);
        return row ? profileOf(row) : unknownProfile(id);
      });
      return { state: 'available', detail: null, models };
    } catch (error) {
      const isRefused = faultOf(error).kind === 'no-key';
      const detail = isRefused
        ? 'The proxy does not accept LITELLM_API_KEY.'
        : 'No proxy answers at LITELLM_BASE_URL.';
      return { state: isRefused ? 'no-key' : 'unreachable', detail, models: [] };
    }
  }

  /** Throws only `ProxyFault`. */
  async complete(model: LlmProfile, prompt: Prompt): Promise<Completion> {
    for (let attempt = 0; ; attempt++) {
      try {
        return await this.send(model, prompt);
      } catch (error) {
        const fault = error instanceof ProxyFault ? error : faultOf(error);
        // Some models refuse a schema outright. The prompt spells it out as well.
        if (fault.kind === 'refused' && prompt.schema)
          return this.complete(model, { ...prompt, schema: undefined });
        const { retryAfterMs } = fault;
        if (retryAfterMs === undefined || retryAfterMs > LONGEST_PAUSE_MS || attempt === RETRIES) throw fault;
        await setTimeout(Math.max(retryAfterMs, FIRST_PAUSE_MS * 2 ** attempt));
      }
    }
  }

  /** The client library is large, and most servers never need it. */
  private async connect(): Promise<OpenAI> {
    const { LITELLM_BASE_URL: baseUrl, LITELLM_API_KEY: apiKey } = this.settings;
    if (!baseUrl) throw new ProxyFault('unreachable');
    const { OpenAI } = await import('openai');
    return (this.client ??= new OpenAI({
      baseURL: `${baseUrl.replace(/(\/v1)?\/*$/, '')}/v1`,
      // Whatever is left unset here, the client would take from the OPENAI_* variables and send to the proxy.
      apiKey: apiKey || 'none',
      organization: null,
      project: null,
      logLevel: 'off',
      // Its own retries include time-outs, which could pay for one judgement twice.
      maxRetries: 0,
      fetch: fetchOutside,
      fetchOptions: { redirect: 'error' },
    }));
  }

  private async send(model: LlmProfile, { system, user, schema, maxTokens }: Prompt): Promise<Completion> {
    const client = await this.connect();
    // The client's own time-out ends with the headers, and a body can stall too.
    const signal = AbortSignal.timeout(this.settings.LITELLM_TIMEOUT_SECONDS * 1000);
    const { data, response } = await client.chat.completions
      .create(
        {
          model: model.name,
          messages: [
            { role: 'system', content: system },
            { role: 'user', content: user },
          ],
          max_tokens: maxTokens,
          response_format: schema && {
            type: 'json_schema',
            json_schema: { name: 'reply', strict: true, schema },
          },
        },
        { signal },
      )
      .withResponse()
      .catch((error: unknown) => {
        throw signal.aborted ? new ProxyFault('timeout', undefined, true) : error;
      });
    const { choices, usage } = data;
    const billed = Number.parseFloat(response.headers.get('x-litellm-response-cost') ?? '');
    return {
      text: choices[0]?.message.content ?? '',
      isCutOff: choices[0]?.finish_reason === 'length',
      costUsd:
        billed > 0 ? billed : usage ? priceOf(model, usage.prompt_tokens, usage.completion_tokens) : null,
    };
  }
}

function profileOf(row: z.infer<typeof detailsSchema>['data'][number]): LlmProfile {
  const target = row.litellm_params.model;
  const { input_cost_per_token: input, output_cost_per_token: output } = row.model_info;
  // LiteLLM can report a price that it lacks as 0, so a model is free only where its own entry says so.
  const isKnown =
    input != null && output != null && (input + output > 0 || row.litellm_params.input_cost_per_token === 0);
  return {
    name: row.model_name,
    provider: target.includes('/') ? target.split('/')[0] : 'openai',
    target,
    usdPerToken: isKnown ? { input, output } : null,
  };
}
