import type { UseQueryOptions } from '@tanstack/react-query';
import { routes } from '@trails/contracts';
import { createBrowserRouter, type LoaderFunctionArgs, type RouteObject } from 'react-router';
import { queryClient } from '../api/client';
import { readOptions } from '../api/hooks';
import { SessionGate } from '../session/session-gate';
import { Loading } from '../ui/states';
import { CaseLayout } from './case-layout';
import { CrashPage, NotFoundPage } from './error-pages';
import type { PageEntry } from './page-entry';
import { accountPages, casePages, publicPages, workspacePages } from './pages';
import { AccountShell, WorkspaceGate, WorkspaceShell } from './workspace-layout';

function toRoutes(pages: PageEntry[]): RouteObject[] {
  return pages.map(({ path, load }) => ({
    ...(path === '' ? { index: true } : { path }),
    lazy: async () => ({ Component: (await load()).default }),
    ErrorBoundary: CrashPage,
  }));
}

/** Starts the first requests while a page's code is still loading, and does not wait for them. */
function prefetch({ params: { workspaceId = '', caseId, runId } }: LoaderFunctionArgs): null {
  const reads = [
    readOptions(routes.getAccount, {}),
    caseId && readOptions(routes.getCase, { params: { workspaceId, caseId } }),
    caseId && runId && readOptions(routes.getRun, { params: { workspaceId, caseId, runId } }),
  ];
  for (const read of reads) if (read) void queryClient.prefetchQuery(read as UseQueryOptions);
  return null;
}

const notFound: RouteObject = { path: '*', Component: NotFoundPage };

const workspace: RouteObject = {
  path: 'w/:workspaceId',
  Component: WorkspaceGate,
  loader: prefetch,
  shouldRevalidate: () => false,
  children: [
    { Component: WorkspaceShell, children: [...toRoutes(workspacePages), notFound] },
    { path: 'cases/:caseId', Component: CaseLayout, children: [...toRoutes(casePages), notFound] },
  ],
};

export const router = createBrowserRouter([
  {
    path: '/',
    ErrorBoundary: CrashPage,
    HydrateFallback: Loading,
    children: [
      ...toRoutes(publicPages),
      {
        Component: SessionGate,
        children: [workspace, { Component: AccountShell, children: [...toRoutes(accountPages), notFound] }],
      },
    ],
  },
]);
