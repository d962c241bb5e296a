import { MutationCache, type Query, QueryCache, QueryClient } from '@tanstack/react-query';
import {
  type ApiClient,
  ApiError,
  type CaseEvent,
  createClient,
  routes,
  type RouteSpec,
} from '@trails/contracts';

const reader = createClient();
const writer = createClient({ retries: 3 });

/** Queries are retried by their cache. A write is retried here, where its route makes that safe. */
export const api: ApiClient = (route, request) => (route.idempotent ? writer : reader)(route, request);

export interface KeyedRequest {
  params?: Record<string, unknown>;
  query?: unknown;
  body?: unknown;
}

/** Which case events make a reply stale. Without one, every change to its case or workspace does. */
export type RefreshOn = (event: CaseEvent) => boolean;

export function queryKey(route: RouteSpec, { params, query, body }: KeyedRequest = {}): unknown[] {
  return [route.path, params ?? {}, query ?? {}, ...(body ? [body] : [])];
}

export function statusOf(error: unknown): number | undefined {
  return error instanceof ApiError ? error.problem.status : undefined;
}

export function messageOf(error: unknown): string {
  // `fetch` rejects with a TypeError whose text differs by browser and helps nobody.
  if (error instanceof TypeError) return 'The server cannot be reached. Check your connection and try again.';
  return error instanceof Error ? error.message : 'Something went wrong.';
}

export function refreshAccount(): void {
  void queryClient.invalidateQueries({ queryKey: queryKey(routes.getAccount) });
}

function noticeEndedSession(error: Error, key?: unknown): void {
  if (statusOf(error) === 401 && key !== routes.getAccount.path) refreshAccount();
}

export const queryClient: QueryClient = new QueryClient({
  queryCache: new QueryCache({ onError: (error, query) => noticeEndedSession(error, query.queryKey[0]) }),
  mutationCache: new MutationCache({ onError: (error) => noticeEndedSession(error) }),
  defaultOptions: {
    // A server on this machine still answers when the browser believes that it is offline.
    queries: {
      networkMode: 'always',
      staleTime: 10_000,
      retry: (failures, error) => failures < 2 && (statusOf(error) ?? 500) >= 500,
    },
    mutations: { networkMode: 'always' },
  },
});

/** Refetches what `events` made stale in one case. */
export function refreshCase(caseId: string, events?: CaseEvent[]): Promise<void> {
  const predicate = ({ queryKey: [, params], meta }: Query): boolean => {
    if ((params as KeyedRequest['params'])?.caseId !== caseId) return false;
    return !events || !meta?.refreshOn || events.some(meta.refreshOn as RefreshOn);
  };
  return events ? refreshWhere(predicate) : queryClient.invalidateQueries({ predicate });
}

function refreshWhere(predicate: (query: Query) => boolean): Promise<void> {
  // The cache lets a first load run on, and would then take its reply for fresh though it may predate the change.
  for (const query of queryClient.getQueryCache().findAll({ predicate, fetchStatus: 'fetching' })) {
    if (query.state.data !== undefined) continue;
    query.promise
      ?.then(() => queryClient.invalidateQueries({ queryKey: query.queryKey, exact: true }))
      .catch(() => undefined);
  }
  return queryClient.invalidateQueries({ predicate });
}

/** Refetches the account, with its roles, and what belongs to a workspace and to none of its cases. */
export async function refreshWorkspace(workspaceId: string): Promise<void> {
  refreshAccount();
  await refreshWhere(({ queryKey: [, key] }) => {
    const params = key as KeyedRequest['params'];
    return params?.workspaceId === workspaceId && params.caseId === undefined;
  });
}

/** Refetches everything that has not said which events it waits for. */
export function refreshAfterWrite(): Promise<void> {
  return queryClient.invalidateQueries({ predicate: ({ meta }) => !meta?.refreshOn });
}
