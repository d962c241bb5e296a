import { allPages, routes } from '@trails/contracts';
import type { CaseGraph } from '@trails/graph';
import { createManifest, Walk } from '@trails/swarm';
import type { Desk } from './busy-analyst';
import { eventually } from './programs';
import { type Analyst, untilIdle } from './team';
import type { Topology } from './topology';

/** Names what is in one list more or less often than in the other. */
function compare(kind: string, expected: string[], actual: string[]): string[] {
  const surplus = new Map<string, number>();
  for (const item of actual) surplus.set(item, (surplus.get(item) ?? 0) + 1);
  for (const item of expected) surplus.set(item, (surplus.get(item) ?? 0) - 1);
  return [...surplus]
    .filter(([, count]) => count !== 0)
    .map(([item, count]) => `${kind} ${count < 0 ? 'missing' : 'extra'}: ${item}`);
}

async function checkRuns(
  { api }: Analyst,
  { searched: params, acknowledged }: Desk,
  graph: CaseGraph,
): Promise<string[]> {
  const undisturbed = acknowledged.runs.map(
    ({ id, ...request }) =>
      `${id} finished ${new Walk(graph, createManifest(graph, request)).finish().headHash()}`,
  );
  const runs = await allPages((query) => api(routes.listRuns, { params, query }));
  return compare(
    'run',
    undisturbed,
    runs.map(({ id, status, hash }) => `${id} ${status} ${hash}`),
  );
}

async function checkUploads(topology: Topology, { growing, acknowledged }: Desk): Promise<string[]> {
  const rows = await topology.sql<{ entry: string }>(
    `SELECT concat_ws(' ', d.id, d.status, f.content->>'text', convert_from(b.bytes, 'UTF8')) AS entry
     FROM documents d
     LEFT JOIN fragments f ON f.case_id = d.case_id AND f.document_id = d.id
     LEFT JOIN blob_chunks b ON b.case_id = d.case_id AND b.document_id = d.id AND b.kind = 'original'
     WHERE d.case_id = $1`,
    [growing.caseId],
  );
  return compare(
    'upload',
    acknowledged.uploads.map(({ id, text }) => `${id} ready ${text} ${text}`),
    rows.map((row) => row.entry),
  );
}

async function checkCommons(
  topology: Topology,
  { api }: Analyst,
  { searched: params, acknowledged }: Desk,
): Promise<string[]> {
  await api(routes.startSweep, { params, body: {} });
  await untilIdle(topology);
  const marks = await allPages((query) => api(routes.listMarks, { params, query }));
  const records = await allPages((query) => api(routes.listWardenRecords, { params, query }));
  const verdicts = (await allPages((query) => api(routes.listLedgerEntries, { params, query }))).flatMap(
    (row) => row.verdict ?? [],
  );
  const contributions = acknowledged.marks.size + acknowledged.runs.length;
  return [
    ...compare(
      'mark',
      [...acknowledged.marks],
      marks.map((mark) => `${mark.author.id}/${mark.hypothesisId}/${mark.targetId}`),
    ),
    ...records.map((record) => `the Warden wrote record ${record.id}`),
    ...compare('verdict', Array<string>(contributions).fill('backed'), verdicts),
  ];
}

async function checkFollowers(
  { api }: Analyst,
  { searched: params, acknowledged }: Desk,
  heard: string[][],
): Promise<string[]> {
  const stored = (await allPages((query) => api(routes.listActivity, { params, query }))).reverse();
  const sequence = stored.map((event) => `${event.sequence} ${event.type}`);
  await eventually(
    'clients to catch up',
    () => heard.every((events) => events.length >= sequence.length),
    60_000,
  ).catch(() => undefined);
  const finishes = stored.filter(({ type }) => type === 'run.finished').map((event) => event.subjectId ?? '');
  return [
    ...compare(
      'finish',
      acknowledged.runs.map((run) => run.id),
      finishes,
    ),
    ...heard
      .filter((events) => events.join() !== sequence.join())
      .map((events) => `a client heard ${events.length} of ${sequence.length} events, or not in order`),
  ];
}

/** Holds the server to every acknowledgement. An empty list means that nothing was lost, doubled or changed. */
export async function findLosses(
  topology: Topology,
  admin: Analyst,
  desk: Desk,
  graph: CaseGraph,
  heard: string[][],
): Promise<string[]> {
  await untilIdle(topology);
  return [
    ...(await checkRuns(admin, desk, graph)),
    ...(await checkUploads(topology, desk)),
    ...(await checkCommons(topology, admin, desk)),
    ...(await checkFollowers(admin, desk, heard)),
  ];
}
