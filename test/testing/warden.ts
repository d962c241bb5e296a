import { routes } from '@trails/contracts';
import { buildGraph, decodeSegment } from '@trails/graph';
import { executeRun, readPack, submissionOf } from '@trails/ledger';
import { createManifest } from '@trails/swarm';
import { Client } from 'pg';
import { harbourFiles, harbourQuestion } from './evidence';
import { until } from './person';

/** A workspace with an admin, a reviewer and a case, and the steps that the Warden's specs take in it. */
export async function openScene(server) {
  const workspaceId = await server.addWorkspace();
  const admin = await server.addPerson(workspaceId, 'admin', 'Test admin');
  const reviewer = await server.addPerson(workspaceId, 'reviewer', 'Test reviewer');
  return { admin, reviewer, ...(await openCase(server, admin)) };
}

export async function openCase(server, admin) {
  const params = await server.addCase(admin, 'Harbour');
  const { workspaceId, caseId } = params;
  await admin.upload(params, harbourFiles);
  const snapshot = await admin.api(routes.downloadSnapshot, { params });
  const { header, segments } = readPack(new Uint8Array(await snapshot.arrayBuffer()));
  const graph = buildGraph([...segments.values()].map(decodeSegment));
  const { id: hypothesisId } = await admin.api(routes.createHypothesis, {
    params,
    body: { text: harbourQuestion },
  });
  const fragments = Array.from({ length: graph.fragmentCount }, (_, index) => graph.fragment(index));

  const scene = {
    params,
    graph,
    hypothesisId,
    fragmentId: (word) => fragments.find(({ text }) => text.includes(word)).id,

    async addAnalyst(name = 'Test analyst') {
      return scene.admit(await server.addPerson(workspaceId, 'member', name));
    },

    async admit(person) {
      const row = [workspaceId, caseId, person.id];
      await server.sql("INSERT INTO case_members VALUES ($1, $2, $3, 'analyst')", row);
      return person;
    },

    /** What an honest laptop would send. */
    submission(choices = {}, parameters?) {
      const request = { question: harbourQuestion, seed: 'laptop', ticks: 6, ...choices };
      const manifest = createManifest(graph, request, parameters);
      return submissionOf(header, request, manifest, executeRun(graph, manifest));
    },

    forgery(choices?) {
      const body = scene.submission(choices);
      body.deposits[0].amount -= 1;
      return body;
    },

    send: async (person, body) => (await person.api(routes.submitRun, { params, body })).id,

    async submit(person, body = scene.submission()) {
      const id = await scene.send(person, body);
      await scene.quiet();
      return id;
    },

    mark: (person, word, label) =>
      person.api(routes.setMark, {
        params,
        body: { hypothesisId, target: 'fragment', targetId: scene.fragmentId(word), label },
      }),

    /** Waits until the workspace has no job left. */
    quiet: (timeoutMs?) =>
      until(
        async () =>
          (await server.sql('SELECT FROM outbox_jobs WHERE workspace_id = $1 LIMIT 1', [workspaceId]))
            .length === 0,
        timeoutMs,
      ),

    async sweep() {
      await admin.api(routes.startSweep, { params, body: { caseId } });
      await scene.quiet();
    },

    /** The case's records, whole, oldest first. */
    async records(query = {}) {
      const { items } = await admin.api(routes.listWardenRecords, { params, query: { caseId, ...query } });
      const read = ({ id: recordId }) =>
        admin.api(routes.getWardenRecord, { params: { workspaceId, recordId } });
      return (await Promise.all(items.reverse().map(read))).map(({ record }) => record);
    },

    /** A person's verdicts in the ledger, oldest first, as [verdict, action]. */
    async verdicts(person) {
      const rows = await server.sql(
        "SELECT body::json FROM ledger_entries WHERE case_id = $1 AND person_id = $2 AND kind = 'verdict' ORDER BY sequence",
        [caseId, person.id],
      );
      return rows.map(({ body }) => [body.verdict, body.action]);
    },

    standing: ({ id: userId }) => admin.api(routes.getContributor, { params: { workspaceId, userId } }),
    isRevoked: async (person) => (await scene.standing(person)).revokedReason !== null,
    counts: async (person) =>
      (await scene.standing(person)).cases.find((row) => row.caseId === caseId).counts,

    /** The slice of the commons that a run reads now. The run never finishes, so it adds nothing. */
    async commons() {
      const run = await admin.run(params, { hypothesisId, seed: 'probe', stepped: true });
      return run.manifest.commons;
    },
  };
  return scene;
}

/** Holds a lock, so that a spec can stop the server at a chosen point inside a transaction. */
export async function holdLock(server, statement) {
  const client = new Client({ connectionString: server.database.ownerUrl });
  await client.connect();
  await client.query(`BEGIN; ${statement}`);
  const waiting =
    "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
  return {
    untilWaiting: (count) => until(async () => (await server.sql(waiting)).length >= count),
    release: () => client.end(),
  };
}
