// The quiet workspace. It has a thread of its own, so that the heavy one's client delays none of its requests.
import { setTimeout as sleep } from 'node:timers/promises';
import { parentPort, workerData } from 'node:worker_threads';
import { createClient, routes } from '@trails/contracts';
import type { CaseParams } from '../../server/team';

export interface NeighbourSeat {
  baseUrl: string;
  cookie: string;
  params: CaseParams;
}

/** In milliseconds, since the last report. */
export interface NeighbourTimes {
  plain: number[];
  search: number[];
  upload: number[];
}

const { baseUrl, cookie, params } = workerData as NeighbourSeat;
const api = createClient({ baseUrl, headers: { cookie } });
const times: NeighbourTimes = { plain: [], search: [], upload: [] };

async function keepAsking(
  samples: number[],
  pauseMs: number,
  ask: (turn: number) => Promise<unknown>,
): Promise<never> {
  for (let turn = 0; ; turn++) {
    const startedAtMs = performance.now();
    await ask(turn);
    samples.push(performance.now() - startedAtMs);
    await sleep(pauseMs);
  }
}

async function uploadLine(turn: number): Promise<void> {
  await api(routes.uploadDocuments, {
    params,
    files: [{ name: 'line.txt', content: new Blob([`Crate ${turn} left.`]) }],
  });
  while ((await api(routes.getCase, { params })).documentCounts.pending > 0) await sleep(50);
}

void keepAsking(times.plain, 50, (turn) =>
  turn % 2 === 0 ? api(routes.getCase, { params }) : api(routes.listRuns, { params, query: {} }),
);
void keepAsking(times.search, 250, () => api(routes.searchFragments, { params, query: { q: 'crate' } }));
void keepAsking(times.upload, 2000, uploadLine);
parentPort?.on('message', () =>
  parentPort?.postMessage({
    plain: times.plain.splice(0),
    search: times.search.splice(0),
    upload: times.upload.splice(0),
  }),
);
