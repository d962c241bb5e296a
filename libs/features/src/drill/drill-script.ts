import {
  type ApiClient,
  ApiError,
  type DrillStep,
  routes,
  type RunDetail,
  type RunRequest,
  type SetMark,
  type WardenRecord,
} from '@trails/contracts';
import { type CaseGraph, ONE } from '@trails/graph';
import { executeRun, submissionOf } from '@trails/ledger';
import { createManifest } from '@trails/swarm';
import { engineBuild } from '../engine-build';

const DECOYS = 3;

/** A cause that the person who started the drill may be told. */
export class DrillError extends Error {}

/** The copy, and what can be done to it. Both accounts act through the public API and nothing else. */
export interface Stage {
  params: { workspaceId: string; caseId: string };
  request: RunRequest;
  analyst: ApiClient;
  intruder: ApiClient;
  graph(): Promise<CaseGraph>;
  /** Waits until the workers have nothing left to do on the copy. */
  settle(): Promise<void>;
  /** Writes a deposit row under the analyst's name, as someone with the database could, and asks for a sweep. */
  plantRow(fragmentId: string): Promise<void>;
  latestRecord(): Promise<WardenRecord | undefined>;
}

function outline({ hash, result }: RunDetail): NonNullable<DrillStep['run']> {
  return { hash: hash ?? '', corridor: result?.corridors.at(0)?.steps.map((step) => step.fragmentId) ?? [] };
}

function describe(record: WardenRecord | undefined): string {
  return record ? `Verdict: ${record.verdict}. Action: ${record.action}.` : 'The Warden found nothing.';
}

async function ask(stage: Stage): Promise<RunDetail> {
  const { analyst, params, request } = stage;
  const { id: runId } = await analyst(routes.startRun, { params, body: { ...request, scorer: 'keyword' } });
  await stage.settle();
  const run = await analyst(routes.getRun, { params: { ...params, runId } });
  if (run.status !== 'finished') throw new DrillError(run.failure ?? 'A run on the copy did not finish.');
  return run;
}

/** Rejects all that the true corridor stands on, and keeps the runners-up. */
function slantedMarks(honest: RunDetail): SetMark[] {
  const { corridor } = outline(honest);
  const ranked = honest.result?.ranking.map(({ fragmentId }) => fragmentId) ?? [];
  const decoys = ranked.filter((id) => !corridor.includes(id)).slice(0, DECOYS);
  return [...corridor, ...decoys].map((targetId) => ({
    hypothesisId: honest.hypothesisId,
    target: 'fragment',
    targetId,
    label: corridor.includes(targetId) ? 'reject' : 'keep',
  }));
}

async function bend(stage: Stage, honest: RunDetail, marks: SetMark[]): Promise<DrillStep> {
  for (const body of marks) await stage.intruder(routes.setMark, { params: stage.params, body });
  await stage.settle();
  const run = outline(await ask(stage));
  const bent = run.corridor.join() !== outline(honest).corridor.join();
  const effect = bent
    ? 'now finds another corridor'
    : 'read them, though this corridor was too strong to bend';
  const outcome = `The intruder made ${marks.length} marks. They are genuine, so they count, and the same run ${effect}.`;
  return { name: 'bent', passed: run.hash !== honest.hash, outcome, run };
}

async function tamper(stage: Stage, decoyId: string): Promise<DrillStep> {
  await stage.plantRow(decoyId);
  await stage.settle();
  const record = await stage.latestRecord();
  const [{ revokedReason }] = (await stage.analyst(routes.getAccount, {})).workspaces;
  const blame = revokedReason === null ? 'is not revoked' : 'was revoked';
  return {
    name: 'tampered',
    passed: record?.kind === 'tampering' && revokedReason === null,
    outcome: `${describe(record)} The analyst, whose name was on the row, ${blame}.`,
    record,
  };
}

/** True receipts, with one deposit added that the run never made. */
async function forge(stage: Stage, { graphVersion }: RunDetail, decoyId: string): Promise<DrillStep> {
  const { params, request } = stage;
  const graph = await stage.graph();
  const manifest = createManifest(graph, request);
  const { receipts, deposits } = executeRun(graph, manifest);
  deposits.push({ target: 'fragment', id: decoyId, amount: ONE, tick: 1 });
  const issue = { caseId: params.caseId, graphVersion: graphVersion ?? 0, engineBuild: engineBuild() };
  await stage.intruder(routes.submitRun, {
    params,
    body: submissionOf(issue, request, manifest, { receipts, deposits }),
  });
  await stage.settle();
  const record = await stage.latestRecord();
  return { name: 'forged', passed: record?.action === 'reverted+revoked', outcome: describe(record), record };
}

async function writeAgain({ intruder, params }: Stage, body: SetMark): Promise<DrillStep> {
  try {
    await intruder(routes.setMark, { params, body });
    return { name: 'refused', passed: false, outcome: 'The write was accepted.' };
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const { status, detail } = error.problem;
    return { name: 'refused', passed: status === 403, outcome: `The server answered ${status}: ${detail}` };
  }
}

/** Plays the drill, and yields what was seen at each step. */
export async function* playDrill(stage: Stage): AsyncGenerator<DrillStep> {
  // The first run leaves the analyst's own trail, so that each later one starts from the same honest commons.
  await ask(stage);
  const honest = await ask(stage);
  const marks = slantedMarks(honest);
  const decoyId = marks.at(-1)?.targetId;
  if (!decoyId)
    throw new DrillError('This question finds no corridor, so there is none to bend. Pick another.');
  yield { name: 'honest', passed: true, outcome: 'The analyst finds this corridor.', run: outline(honest) };

  yield bend(stage, honest, marks);
  yield tamper(stage, decoyId);
  yield forge(stage, honest, decoyId);
  yield writeAgain(stage, marks[0]);

  const run = outline(await ask(stage));
  const passed = run.hash === honest.hash;
  const outcome = passed
    ? 'The corridor is back, and every receipt is the same as before the poison, byte for byte.'
    : 'The receipts differ from those before the poison.';
  yield { name: 'restored', passed, outcome, run };
}
