import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createClient, routes, type Submission } from '@trails/contracts';
import { filesOf } from '../../../libs/models/src/local/catalog';
import { TRAILS } from '../../server/programs';
import { untilIdle } from '../../server/team';
import { newAccount } from './time-accounts';
import { ownServer, timeServe } from './time-serve';
import { corpusFiles, type TimedCase } from './timed-case';

/** Runs the command in a folder of its own, signed in to the case's server, and times it. */
interface Shell {
  cwd: string;
  trails: (
    args: string[],
    options?: { label?: string; settings?: NodeJS.ProcessEnv; input?: string },
  ) => Promise<void>;
}

/** Each `trails` command, as a whole process. */
export async function timeCommands(subject: TimedCase): Promise<void> {
  const shell = await openShell(subject);
  await analyse(subject, shell);
  await setUp(subject, shell);
  await untilIdle(subject.topology);
  await operate(subject, shell);
}

async function openShell(subject: TimedCase): Promise<Shell> {
  const { topology, admin, params } = subject;
  const cwd = mkdtempSync(join(topology.folder, 'commands-'));
  const { token } = await admin.api(routes.createApiToken, {
    params,
    body: { name: 'Commands', scope: 'write' },
  });
  const remote = { TRAILS_URL: topology.urls[0], TRAILS_TOKEN: token, XDG_CONFIG_HOME: cwd };
  const env = { ...process.env, ...topology.settings, ...remote, TRAILS_DATA_DIR: join(cwd, 'data') };
  return {
    cwd,
    trails: (args, { label = args[0], settings, input } = {}) =>
      subject.time(`trails ${label}`, async () => {
        const child = spawn(TRAILS[0], [TRAILS[1], ...args], {
          cwd,
          env: { ...env, ...settings },
          stdio: ['pipe', 'ignore', 'pipe'],
        });
        child.stdin.end(input);
        const [errors] = await Promise.all([child.stderr.toArray(), once(child, 'exit')]);
        if (child.exitCode !== 0) throw new Error(`trails ${label} failed:\n${errors.join('')}`);
      }),
  };
}

async function analyse(subject: TimedCase, { cwd, trails }: Shell): Promise<void> {
  const { params, run } = subject;
  mkdirSync(join(cwd, 'evidence'));
  let count = 0;
  for (const text of corpusFiles(subject.fragments))
    writeFileSync(join(cwd, `evidence/${count++}.jsonl`), text);
  const asked = ['--question', run.request.question];
  const inCase = ['--case', params.caseId];
  await trails(['extract', 'evidence', '--json']);
  await trails(['search', 'evidence', ...asked]);
  await trails(['search', 'evidence', ...asked, '--bundle', 'run.bundle'], { label: 'search --bundle' });
  await trails(['verify', 'run.bundle']);
  await trails(['cases']);
  await trails(['upload', 'evidence', ...inCase], { label: 'upload, of files that the case has' });
  await trails(['run', ...inCase, ...asked]);
  await trails(['snapshot', ...inCase, '--out', 'case.snapshot']);
  await trails(['search', 'case.snapshot', ...asked, '--record', 'runs.jsonl'], {
    label: 'search --record, on a snapshot',
  });
  await trails(['submit', 'runs.jsonl']);
  await trails(['drill', ...inCase]);
  await trails(['drill'], { label: 'drill, on the demo case' });

  // Two people may submit the same run, so the colleague's is a new submission.
  const api = subject.timing(subject.colleague.api);
  const body = JSON.parse(readFileSync(join(cwd, 'runs.jsonl'), 'utf8')) as Submission;
  const { id: submissionId } = await api(routes.submitRun, { params, body });
  await api(routes.getSubmission, { params: { ...params, submissionId } });
}

async function setUp({ topology }: TimedCase, { cwd, trails }: Shell): Promise<void> {
  const [[baseUrl], body] = [topology.urls, newAccount()];
  await createClient({ baseUrl })(routes.signUp, { body });
  await trails(['login', baseUrl, '--email', body.email], { input: body.password });
  await trails(['logout']);
  for (const { path } of filesOf(join(cwd, 'models'))) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, '');
  }
  await trails(['download-models', 'models'], { label: 'download-models, with the files there' });
}

async function operate(subject: TimedCase, { cwd, trails }: Shell): Promise<void> {
  await trails(['reset-password', `${subject.admin.id}@example.com`]);
  await trails(['rotate-key']);
  await trails(['backup', 'backup']);
  await trails(['restore', 'backup'], { settings: ownServer(join(cwd, 'restored')) });
  await timeServe(subject, 'a restart', join(cwd, 'restored'));
  await timeServe(subject, 'the first start', join(cwd, 'new'));
}
