import { setTimeout } from 'node:timers/promises';
import {
  type ContributionStatus,
  routes,
  type Submission,
  submissionSchema,
  type SubmittedRun,
} from '@trails/contracts';
import { decode, parseJsonLines } from '@trails/documents';
import type { Command } from 'commander';
import { CliError } from '../cli-error';
import { readWhole } from '../offline/own-files';
import { parseAs } from '../offline/parse-as';
import { Progress } from '../output/progress';
import { count, excerpt, printable } from '../output/text';
import { connect, type Remote, RemoteError } from '../remote/connection';

type Outcome = { question: string; caseId: string } & (
  Pick<SubmittedRun, 'id' | 'status'> | { refusal: string }
);

const POLL_MS = 200;
/** The longest that the command waits for the next verdict. The Warden goes on without it. */
const PATIENCE_MS = 30_000;
const QUESTION_CHARS = 70;

const MEANINGS: Record<ContributionStatus, string> = {
  pending: 'waiting for its check',
  counted: 'checked, and in the commons',
  reverted: 'reverted',
  quarantined: 'quarantined: the run did not produce this',
  unverifiable: 'could not be checked, and does not count',
};

export function define(command: Command): void {
  command
    .argument('<file...>', 'runs written by `trails search --record`')
    .option('--no-wait', "do not wait for the Warden's verdicts")
    .option('--json', 'print the outcomes as JSON')
    .action(submit);
}

async function submit(paths: string[], options: { wait: boolean; json?: boolean }): Promise<void> {
  const submissions = (await Promise.all(paths.map(readSubmissions))).flat();
  const [remote, progress] = [await connect(), new Progress()];
  const outcomes: Outcome[] = [];
  for (const submission of submissions) {
    progress.update('Submitting', outcomes.length, submissions.length);
    outcomes.push(await send(remote, submission));
  }
  if (options.wait) await awaitVerdicts(remote, outcomes, progress);
  console.log(
    options.json ? JSON.stringify(outcomes, null, 2) : printable(outcomes.map(describe).join('\n')),
  );
  const failed = outcomes.filter(
    (outcome) => 'refusal' in outcome || !['counted', 'pending'].includes(outcome.status ?? ''),
  );
  if (failed.length > 0)
    throw new CliError(`${failed.length} of ${count(outcomes.length, 'run')} did not enter the commons.`);
}

/** A damaged file is refused whole, before anything is sent. */
async function readSubmissions(path: string): Promise<Submission[]> {
  const { records, faults } = parseJsonLines(await decode(readWhole(path)));
  if (faults.length > 0) throw new CliError(`${path}: ${faults[0].message}`);
  if (records.length === 0) throw new CliError(`${path} holds no runs.`);
  return records.map(({ value, place }) => parseAs(submissionSchema, value, `Line ${place.line} of ${path}`));
}

async function send({ api, workspaceId }: Remote, body: Submission): Promise<Outcome> {
  const subject = { question: body.request.question, caseId: body.caseId };
  try {
    const { id, status } = await api(routes.submitRun, {
      params: { workspaceId, caseId: body.caseId },
      body,
    });
    return { ...subject, id, status };
  } catch (error) {
    if (!(error instanceof RemoteError) || error.status === undefined) throw error;
    return { ...subject, refusal: error.message };
  }
}

async function awaitVerdicts(
  { api, workspaceId }: Remote,
  outcomes: Outcome[],
  progress: Progress,
): Promise<void> {
  for (const [index, outcome] of outcomes.entries()) {
    if ('refusal' in outcome) continue;
    progress.update('Checking', index, outcomes.length);
    const params = { workspaceId, caseId: outcome.caseId, submissionId: outcome.id };
    const deadlineMs = Date.now() + PATIENCE_MS;
    while ((outcome.status = (await api(routes.getSubmission, { params })).status) === 'pending') {
      if (Date.now() > deadlineMs) return;
      await setTimeout(POLL_MS);
    }
  }
}

function describe(outcome: Outcome): string {
  const verdict =
    'refusal' in outcome
      ? `refused: ${outcome.refusal}`
      : outcome.status
        ? MEANINGS[outcome.status]
        : "not counted while the case's ledger is broken";
  return `${excerpt(outcome.question, QUESTION_CHARS)}\n  ${verdict}`;
}
