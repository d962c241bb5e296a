import { setTimeout as sleep } from 'node:timers/promises';
import PQueue from 'p-queue';
import { z } from 'zod';
import { fetchOutside } from '../network/outbound';
import { readRetryAfter, readWaitIn } from '../retry-after';

const ATTEMPTS = 4;
const FIRST_PAUSE_MS = 1000;
/** Rate limits are by the minute. */
const LONGEST_PAUSE_MS = 65_000;
/** What the smallest plan allows. */
const PAGES_AT_ONCE = 2;
/** Firecrawl's own limit on a request, and a little more for ours. */
const SERVICE_TIMEOUT_MS = 60_000;
const REPLY_TIMEOUT_MS = SERVICE_TIMEOUT_MS + 10_000;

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
  markdown: z.string().nullish(),
  metadata: z.record(z.string(), z.unknown()).nullish(),
});
const searchSchema = z.object({
  data: z.object({ web: z.array(z.object({ url: z.string() })).default([]) }),
  creditsUsed: z.number().nullish(),
});
const scrapeSchema = z.object({ data: resultSchema });
const failureSchema = z.object({ error: z.string(), code: z.string().optional() });

export interface WebPage {
  /** After redirects. */
  url: string;
  markdown: string;
  fetchedAt: Date;
  title?: string;
  date?: string;
  siteName?: string;
}

export interface SkippedPage {
  url: string;
  reason: string;
}

export interface FirecrawlOptions {
  baseUrl: string;
  apiKey: string;
  signal?: AbortSignal;
  replyTimeoutMs?: number;
}

/** The message is for the analyst. */
export class FirecrawlError extends Error {
  constructor(
    message: string,
    /** The fault lies with one page, so others are still worth asking for. */
    readonly isOfPage = false,
  ) {
    super(message);
  }
}

/** A client of Firecrawl's v2 API, for one piece of research. It never fetches a page itself. */
export class Firecrawl {
  /** What the replies so far say that they cost. */
  credits = 0;
  /** Null until the addresses are known. */
  pages: { done: number; total: number } | null = null;
  private pause?: { reason: string; untilMs: number };

  constructor(private readonly options: FirecrawlOptions) {}

  /** Why it is pausing before another try, if it is. */
  get waitingOn(): string | null {
    return this.pause && this.pause.untilMs > Date.now() ? this.pause.reason : null;
  }

  /** A search would serve copies up to three days old, whatever it is told, so each page is fetched by itself. */
  async search(query: string, limit: number): Promise<(WebPage | SkippedPage)[]> {
    const { data, creditsUsed } = await this.post('search', { query, limit }, searchSchema);
    this.credits += creditsUsed ?? 0;
    const urls = [...new Set(data.web.map(({ url }) => url))].slice(0, limit);
    const pages = (this.pages = { done: 0, total: urls.length });
    let lasting: FirecrawlError | undefined;
    const fetchPage = async (url: string): Promise<WebPage | SkippedPage> => {
      try {
        return lasting ? { url, reason: lasting.message } : await this.scrape(url);
      } catch (error) {
        if (!(error instanceof FirecrawlError)) throw error;
        if (!error.isOfPage) lasting = error;
        return { url, reason: error.message };
      } finally {
        pages.done += 1;
      }
    };
    const results = await new PQueue({ concurrency: PAGES_AT_ONCE }).addAll(
      urls.map((url) => () => fetchPage(url)),
    );
    // Pages that have been paid for are kept.
    if (lasting && !results.some((result) => 'markdown' in result)) throw lasting;
    return results;
  }

  async scrape(url: string): Promise<WebPage | SkippedPage> {
    const { data } = await this.post('scrape', { url, ...SCRAPE_OPTIONS }, scrapeSchema);
    this.credits += Number(data.metadata?.creditsUsed) || 0;
    return toPage(data, url);
  }

  private async post<Reply>(path: string, body: object, schema: z.ZodType<Reply>): Promise<Reply> {
    for (let attempt = 1; ; attempt++) {
      const reply = await this.send(path, body);
      const parsed = schema.safeParse(reply?.json);
      if (reply?.status === 200 && parsed.success) return parsed.data;
      const { error, attempts } = judgeFailure(reply);
      const pauseMs = reply?.retryAfterMs ?? FIRST_PAUSE_MS * 2 ** (attempt - 1);
      if (attempt >= attempts || pauseMs > LONGEST_PAUSE_MS) throw error;
      this.pause = { reason: error.message, untilMs: Date.now() + pauseMs };
      await sleep(pauseMs, undefined, { signal: this.options.signal });
    }
  }

  /** Undefined where the connection failed. A silent try may still be billed, so it is not repeated. */
  private async send(path: string, body: object): Promise<RawReply | undefined> {
    const { baseUrl, apiKey, signal, replyTimeoutMs = REPLY_TIMEOUT_MS } = this.options;
    // A timer of its own: inside `AbortSignal.any`, Node 20 may collect an `AbortSignal.timeout` before it fires.
    const limit = new AbortController();
    const timer = setTimeout(() => limit.abort(), replyTimeoutMs);
    try {
      const response = await fetchOutside(`${baseUrl.replace(/\/+$/, '')}/v2/${path}`, {
        method: 'POST',
        headers: { authorization: `Bearer ${apiKey}`, 'content-type': 'application/json' },
        body: JSON.stringify({ ...body, timeout: SERVICE_TIMEOUT_MS }),
        redirect: 'manual',
        signal: AbortSignal.any([limit.signal, ...(signal ? [signal] : [])]),
      });
      const json: unknown = await response.json().catch(() => undefined);
      signal?.throwIfAborted();
      limit.signal.throwIfAborted();
      const said = failureSchema.safeParse(json).data?.error ?? '';
      const retryAfterMs = readRetryAfter(response.headers.get('retry-after')) ?? readWaitIn(said);
      return { status: response.status, json, retryAfterMs };
    } catch {
      signal?.throwIfAborted();
      if (limit.signal.aborted)
        throw new FirecrawlError(`Firecrawl gave no answer within ${replyTimeoutMs / 1000} seconds.`);
      return undefined;
    } finally {
      clearTimeout(timer);
    }
  }
}

interface RawReply {
  status: number;
  json: unknown;
  retryAfterMs?: number;
}

/** What went wrong, and how many tries it is worth. */
function judgeFailure(reply?: RawReply): { error: FirecrawlError; attempts: number } {
  if (!reply) return { error: new FirecrawlError('Firecrawl could not be reached.'), attempts: ATTEMPTS };
  const { status, json } = reply;
  if (REFUSALS[status]) return { error: new FirecrawlError(REFUSALS[status]), attempts: 1 };
  const { error: said = 'a reply that is not in its format.', code } =
    failureSchema.safeParse(json).data ?? {};
  const detail = said.slice(0, 300);
  if (status === 429)
    return {
      error: new FirecrawlError(`Firecrawl is limiting requests (429): ${detail}`),
      attempts: ATTEMPTS,
    };
  // A dead host, a bad certificate or an unreadable file comes as 200 or 500, with a code that names it.
  const isNamed = code !== undefined && code !== 'UNKNOWN_ERROR' && status <= 500;
  const isPassing = status >= 500 && !isNamed;
  const message = `Firecrawl ${isNamed ? 'could not fetch it' : `answered ${status}`}: ${detail}`;
  // A time-out has taken a minute already.
  return {
    error: new FirecrawlError(message, status <= 500),
    attempts: isPassing ? ATTEMPTS : status === 408 ? 2 : 1,
  };
}

/** Firecrawl reports success for a page that answered 403 or 404, so the page's own status is checked. */
function toPage({ markdown, metadata }: z.infer<typeof resultSchema>, asked: string): WebPage | SkippedPage {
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
    fetchedAt: new Date(),
    title: first('ogTitle', 'title'),
    date: first('publishedTime', 'article:published_time', 'dcDate', 'dcTermsCreated'),
    siteName: first('ogSiteName', 'og:site_name'),
  };
}
