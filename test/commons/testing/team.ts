import { routes } from '@trails/contracts';
import { harbourFiles, harbourQuestion } from '../../testing/evidence';
import { until } from '../../testing/person';

/** A case with the harbour files and two analysts. Ada is an admin too. */
export async function harbourTeam(server) {
  const workspaceId = await server.addWorkspace();
  const ada = await server.addPerson(workspaceId, 'admin', 'Ada');
  const bo = await server.addPerson(workspaceId, 'member', 'Bo');
  const params = await server.addCase(ada, 'Harbour');
  await ada.api(routes.setCaseMember, { params: { ...params, userId: bo.id }, body: { role: 'analyst' } });
  const documents = await ada.upload(params, harbourFiles);

  /** Waits until every twin has been made and every contribution checked. */
  const settle = () =>
    until(
      async () =>
        (await server.sql('SELECT FROM outbox_jobs WHERE case_id = $1', [params.caseId])).length === 0,
    );
  const of = (run) => ({ params: { ...params, runId: run.id } });

  return {
    ada,
    bo,
    params,
    settle,
    of,
    documentId: (name) => documents.find(({ names }) => names.includes(name)).id,
    commonsOf: (run) => ada.api(routes.getRunCommons, of(run)),
    holdings: async () =>
      (await ada.api(routes.getCommons, { params })).holdings.map(({ contributor, runs, marks }) => [
        contributor.name,
        runs,
        marks,
      ]),

    async run(person, body = {}) {
      const run = await person.run(params, { question: harbourQuestion, seed: 'one', ...body });
      await settle();
      return run;
    },

    async mark(person, { hypothesisId }, targetId, label, target = 'fragment') {
      await person.api(routes.setMark, { params, body: { hypothesisId, target, targetId, label } });
      await settle();
    },
  };
}

export const corridorOf = (run) => run.result.corridors[0].steps.map(({ fragmentId }) => fragmentId);
