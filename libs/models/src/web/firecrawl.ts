import { setTimeout } from 'node:timers/promises';
import { z } from 'zod';
import { readRetryAfter } from '../retry-after';

const ATTEMPTS = 4;
const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 60_000;
/** Firecrawl's own limit on a request, and a little more for ours. */
const SERVICE_TIMEOUT_MS = 120_000;
const REPLY_TIMEOUT_MS = SERVICE_TIMEOUT_MS + 15_000;

/** The defaults would serve a copy up to two days old, keep one for others, and accept a forged certificate. */
const SCRAPE_OPTIONS = {
  formats: ['markdown'],
  onlyMainContent: true,
  maxAge: 0,
  storeInCache: false,
  skipTlsVerification: false,
};

const REFUSALS: Record<number, string> = {
  401: "Firecrawl refused the server's API key.",
  402: 'The Firecrawl account has no credits left.',
};

const resultSchema = z.object({
  url: z.string().nullish(),
  title: z.string().nullish(),
  markdown: z.string().nullish(),
  metadata: z.record(z.string(), z.unknown()).nullish(),
});
const searchSchema = z.object({ data: z.object({ web: z.array(resultSchema).default([]) }) });
const scrapeSchema = z.object({ data: resultSchema });

export interface WebPage {
  /** After redirects. */
  url: string;
  markdown: string;
  title?: string;
  date?: string;
  siteName?: string;
}

export interface SkippedPage {
  url: string;
  reason: string;
}

/** The message is for the analyst. */
export class FirecrawlError extends Error {}

/** A client of Firecrawl's v2 API. It never fetches a page itself. */
export class Firecrawl {
  constructor(private readonly options: { baseUrl: string; apiKey: string; signal?: AbortSignal }) {}

  async search(query: string, limit: number): Promise<(WebPage | SkippedPage)[]> {
    const { data } = await this.post('search', { query, limit, scrapeOptions: SCRAPE_OPTIONS }, searchSchema);
    return data.web.slice(0, limit).map((result) => toPage(result, result.url ?? ''));
  }

  async scrape(url: string): Promise<WebPage | SkippedPage> {
    return toPage((await this.post('scrape', { url, ...SCRAPE_OPTIONS }, scrapeSchema)).data, url);
  }

  private async post<Reply>(path: string, body: object, schema: z.ZodType<Reply>): Promise<Reply> {
    for (let attempt = 1; ; attempt++) {
      const reply = await this.send(path, body);
      const parsed = schema.safeParse(reply?.json);
      if (reply?.status === 200 && parsed.success) return parsed.data;
      const isPassing = !reply || reply.status === 408 || reply.status === 429 || reply.status >= 500;
      const pauseMs = reply?.retryAfterMs ?? FIRST_PAUSE_MS * 2 ** (attempt - 1);
      if (!isPassing || attempt === ATTEMPTS || pauseMs > LONGEST_PAUSE_MS)
        throw new FirecrawlError(describe(reply));
      await setTimeout(pauseMs, undefined, { signal: this.options.signal });
    }
  }

  /** Undefined where no reply came. */
  private async send(path: string, body: object): Promise<RawReply | undefined> {
    const { baseUrl, apiKey, signal } = this.options;
    try {
      const response = await fetch(`${baseUrl.replace(/\/+$/, '')}/v2/${path}`, {
        method: 'POST',
        headers: { authorization: `Bearer ${apiKey}`, 'content-type': 'application/json' },
        body: JSON.stringify({ ...body, timeout: SERVICE_TIMEOUT_MS }),
        redirect: 'manual',
        signal: AbortSignal.any([AbortSignal.timeout(REPLY_TIMEOUT_MS), ...(signal ? [signal] : [])]),
      });
      const json: unknown = await response.json().catch(() => undefined);
      signal?.throwIfAborted();
      return {
        status: response.status,
        json,
        retryAfterMs: readRetryAfter(response.headers.get('retry-after')),
      };
    } catch {
      signal?.throwIfAborted();
      return undefined;
    }
  }
}

interface RawReply {
  status: number;
  json: unknown;
  retryAfterMs?: number;
}

function describe(reply?: RawReply): string {
  if (!reply) return 'Firecrawl could not be reached.';
  const detail = z.object({ error: z.string() }).safeParse(reply.json).data?.error.slice(0, 300);
  return (
    REFUSALS[reply.status] ??
    `Firecrawl answered ${reply.status}: ${detail ?? 'a reply that is not in its format.'}`
  );
}

/** Firecrawl reports success for a page that answered 403 or 404, so the page's own status is checked. */
function toPage(
  { markdown, title, metadata }: z.infer<typeof resultSchema>,
  asked: string,
): WebPage | SkippedPage {
  const first = (...names: string[]): string | undefined =>
    names
      .flatMap((name) => metadata?.[name])
      .find((value): value is string => typeof value === 'string' && value !== '');
  const url = first('url', 'sourceURL') ?? asked;
  const status = Number(metadata?.statusCode ?? 200);
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) return { url, reason: 'It is not a web address.' };
  if (status >= 400) return { url, reason: `The page answered ${status}.` };
  if (!markdown?.trim()) return { url, reason: 'Firecrawl found no text there.' };
  return {
    url,
    markdown,
    title: first('ogTitle', 'title') ?? title ?? undefined,
    date: first('publishedTime', 'article:published_time', 'dcDate', 'dcTermsCreated'),
    siteName: first('ogSiteName', 'og:site_name'),
  };
}
