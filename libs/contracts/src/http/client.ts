import type { z } from 'zod';
import { changesSomething } from './access';
import { IDEMPOTENCY_HEADER, type Problem, type ResponseOf, type RouteSpec } from './route';

type Part<Route, Key extends string> =
  Route extends Record<Key, infer Schema extends z.ZodType>
    ? Record<never, never> extends z.input<Schema>
      ? Partial<Record<Key, z.input<Schema>>>
      : Record<Key, z.input<Schema>>
    : unknown;

export interface UploadFile {
  /** May hold folders, joined by `/`. */
  name: string;
  content: Blob;
}

export type RequestOf<Route extends RouteSpec> = Part<Route, 'params'> &
  Part<Route, 'query'> &
  Part<Route, 'body'> &
  (Route extends { upload: true } ? { files: UploadFile[] } : unknown) & {
    signal?: AbortSignal;
    headers?: Record<string, string>;
  };

export type ReplyOf<Route extends RouteSpec> = Route extends { download: string } ? Blob : ResponseOf<Route>;

interface AnyRequest {
  params?: Record<string, string | number>;
  query?: Record<string, string | number | boolean | undefined>;
  body?: unknown;
  files?: UploadFile[];
  signal?: AbortSignal;
  headers?: Record<string, string>;
}

export class ApiError extends Error {
  constructor(readonly problem: Problem) {
    super(problem.detail);
  }
}

export interface ClientOptions {
  baseUrl?: string;
  headers?: Record<string, string>;
  fetch?: typeof fetch;
  /** How often to try again after a lost connection, a busy server or a rate limit, where that is safe. */
  retries?: number;
}

export type ApiClient = <Route extends RouteSpec>(
  route: Route,
  request: RequestOf<Route>,
) => Promise<ReplyOf<Route>>;

export function routeUrl(route: RouteSpec, { params, query }: Pick<AnyRequest, 'params' | 'query'>): string {
  const path = route.path.replace(/:(\w+)/g, (_, name: string) => encodeURIComponent(params?.[name] ?? ''));
  const search = new URLSearchParams();
  for (const [name, value] of Object.entries(query ?? {})) {
    if (value !== undefined) search.set(name, String(value));
  }
  return `/api${path}${search.size > 0 ? `?${search.toString()}` : ''}`;
}

function encodeBody({ body, files }: AnyRequest): { body?: BodyInit; type?: Record<string, string> } {
  if (files) {
    const form = new FormData();
    for (const file of files) form.append('files', file.content, file.name);
    return { body: form };
  }
  return body === undefined
    ? {}
    : { body: JSON.stringify(body), type: { 'content-type': 'application/json' } };
}

async function readProblem(response: Response): Promise<Problem> {
  if (response.headers.get('content-type')?.startsWith('application/problem+json')) {
    return (await response.json()) as Problem;
  }
  const { status, statusText: title } = response;
  return { type: 'about:blank', title, status, detail: `The server answered ${status} ${title}.` };
}

const PASSING_STATUSES = [429, 502, 503, 504];
const LONGEST_PAUSE_SECONDS = 60;

async function sendWithRetries(
  send: () => Promise<Response>,
  retries: number,
  signal?: AbortSignal,
): Promise<Response> {
  for (let attempt = 0; attempt < retries && !signal?.aborted; attempt += 1) {
    const response = await send().catch(() => undefined);
    const pauseSeconds = Number(response?.headers.get('retry-after')) || 0.25 * 2 ** attempt;
    if (response && (!PASSING_STATUSES.includes(response.status) || pauseSeconds > LONGEST_PAUSE_SECONDS))
      return response;
    await response?.body?.cancel();
    await new Promise((resolve) => setTimeout(resolve, pauseSeconds * 1000));
  }
  return send();
}

/** Browsers keep `randomUUID` from pages that are served without TLS. */
export function randomKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}

/** The typed client: `await api(routes.getCase, { params })`. Throws `ApiError` on a refusal. */
export function createClient(options: ClientOptions = {}): ApiClient {
  return async <Route extends RouteSpec>(route: Route, typedRequest: RequestOf<Route>) => {
    const request = typedRequest as AnyRequest;
    const { body, type } = encodeBody(request);
    const retries = route.idempotent || !changesSomething(route) ? (options.retries ?? 0) : 0;
    const key = route.idempotent && retries > 0 && { [IDEMPOTENCY_HEADER]: randomKey() };
    const { signal } = request;
    const headers = { ...type, ...key, ...options.headers, ...request.headers };
    const url = `${options.baseUrl ?? ''}${routeUrl(route, request)}`;
    const send = (): Promise<Response> =>
      (options.fetch ?? fetch)(url, { method: route.method, headers, body, signal });
    const response = await sendWithRetries(send, retries, signal);
    if (!response.ok) throw new ApiError(await readProblem(response));
    if (route.download) return (await response.blob()) as ReplyOf<Route>;
    return (route.response ? await response.json() : undefined) as ReplyOf<Route>;
  };
}
