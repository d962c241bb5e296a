import { notifications } from '@mantine/notifications';
import {
  useInfiniteQuery,
  type UseInfiniteQueryResult,
  useMutation,
  type UseMutationResult,
  useQuery,
  type UseQueryOptions,
  type UseQueryResult,
} from '@tanstack/react-query';
import type { Page, ReplyOf, RequestOf, RouteSpec } from '@trails/contracts';
import { useMemo } from 'react';
import { api, type KeyedRequest, messageOf, queryKey, refreshAfterWrite, type RefreshOn } from './client';

type ReadOptions<Reply> = Omit<UseQueryOptions<Reply>, 'queryKey' | 'queryFn'> & { refreshOn?: RefreshOn };

export function readOptions<Route extends RouteSpec>(
  route: Route,
  request: RequestOf<Route>,
  { refreshOn, ...options }: ReadOptions<ReplyOf<Route>> = {},
): UseQueryOptions<ReplyOf<Route>> {
  return {
    queryKey: queryKey(route, request as KeyedRequest),
    queryFn: ({ signal }) => api(route, { ...request, signal }),
    meta: { refreshOn },
    ...options,
  };
}

/** Reads a route and keeps the reply fresh: after any write, and on its case's socket events. */
export function useApi<Route extends RouteSpec>(
  route: Route,
  request: RequestOf<Route>,
  options?: ReadOptions<ReplyOf<Route>>,
): UseQueryResult<ReplyOf<Route>> {
  return useQuery(readOptions(route, request, options));
}

type ItemOf<Route extends RouteSpec> = ReplyOf<Route> extends Page<infer Item> ? Item : never;

export interface Paged<Item, First = unknown> {
  items: Item[];
  /** The first page whole, for what it says of the entire list. */
  first: First | undefined;
  query: UseInfiniteQueryResult;
}

/** As `useApi`, for a route with cursor paging. Show it with `PagedList` or `PagedTable`. */
export function usePaged<Route extends RouteSpec>(
  route: Route,
  request: RequestOf<Route>,
  {
    refreshOn,
    ...options
  }: { enabled?: boolean; staleTime?: number; refetchInterval?: number; refreshOn?: RefreshOn } = {},
): Paged<ItemOf<Route>, ReplyOf<Route>> {
  const query = useInfiniteQuery({
    queryKey: [...queryKey(route, request as KeyedRequest), 'pages'],
    queryFn: async ({ pageParam: cursor, signal }) => {
      const filters = (request as { query?: object }).query;
      return (await api(route, { ...request, query: { ...filters, cursor }, signal })) as Page<ItemOf<Route>>;
    },
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.nextCursor ?? undefined,
    meta: { refreshOn },
    ...options,
  });
  const items = useMemo(() => query.data?.pages.flatMap((page) => page.items) ?? [], [query.data]);
  return { items, first: query.data?.pages[0] as ReplyOf<Route> | undefined, query };
}

export function notifyError(error: unknown): void {
  notifications.show({
    color: 'red',
    title: 'That did not work',
    message: messageOf(error),
    autoClose: 9000,
  });
}

interface ActionOptions<Reply> {
  onSuccess?: (reply: Reply) => unknown;
  /** A notice to show on success. */
  done?: string;
  /** Set where the form shows the error itself, with `ErrorAlert`. */
  inlineError?: boolean;
}

/** Calls a route that changes something, then refreshes what is on screen. */
export function useAction<Route extends RouteSpec>(
  route: Route,
  { onSuccess, done, inlineError }: ActionOptions<ReplyOf<Route>> = {},
): UseMutationResult<ReplyOf<Route>, Error, RequestOf<Route>> {
  return useMutation<ReplyOf<Route>, Error, RequestOf<Route>>({
    mutationFn: (request: RequestOf<Route>) => api(route, request),
    onSuccess: async (reply) => {
      if (done) notifications.show({ message: done });
      await onSuccess?.(reply);
      void refreshAfterWrite();
    },
    onError: inlineError ? undefined : notifyError,
  });
}
