import { ApiError, type RouteSpec, routes } from '@trails/contracts';
import type { TimedCase } from './timed-case';

const SLOW_MS = 500;

/** These write out the whole case. */
export const WHOLE_CASE_ROUTES = [
  'exportCase',
  'exportGraph',
  'exportTable',
  'downloadBundle',
  'downloadSnapshot',
];

/** These are timed as part of a longer exchange. */
const REFUSED_ALONE = ['finishSingleSignOn', 'listenMcp'];

/** Every GET route whose parameters can be filled. Each but an export is called twice, and a slow first call is listed too. */
export async function timeReads(subject: TimedCase, withExports: boolean, more: object = {}): Promise<void> {
  const { admin, params, run, timings } = subject;
  const [{ id: fragmentId, documentId, title }] = run.fragments;
  const ids = { userId: admin.id, runId: run.id, hypothesisId: run.hypothesisId, fragmentId, documentId };
  const known = { ...params, ...ids, tick: 1, table: 'fragments', ...more };
  const query = { q: title, name: title, before: new Date().toISOString() };
  const api = subject.timing(admin.api);
  for (const [name, route] of Object.entries<RouteSpec>(routes)) {
    const isExport = WHOLE_CASE_ROUTES.includes(name);
    const isFilled = Object.keys(route.params?.shape ?? {}).every((key) => key in known);
    const isWanted = route.method === 'GET' && !timings.has(name) && !REFUSED_ALONE.includes(name);
    if (!isWanted || !isFilled || (isExport && !withExports)) continue;
    try {
      await api(route, { params: known, query } as object);
      if (isExport) continue;
      const firstMs = timings.get(name) as number;
      if (firstMs > SLOW_MS) timings.set(`${name}, the first time`, firstMs);
      await api(route, { params: known, query } as object);
    } catch (error) {
      if (!(error instanceof ApiError) || error.problem.status >= 500)
        console.error(`${name} failed:`, error);
    }
  }
}
