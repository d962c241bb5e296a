import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { routes } from '@trails/contracts';
import { TRAILS } from '../../server/programs';
import { untilIdle } from '../../server/team';
import { corpusFiles, type TimedCase } from './timed-case';

/** Each `trails` command that needs no outside service, as a whole process. */
export async function timeCommands(subject: TimedCase): Promise<void> {
  const { topology, admin, params, run } = subject;
  const cwd = mkdtempSync(join(topology.folder, 'commands-'));
  mkdirSync(join(cwd, 'evidence'));
  let count = 0;
  for (const text of corpusFiles(subject.fragments))
    writeFileSync(join(cwd, `evidence/${count++}.jsonl`), text);
  const { token } = await admin.api(routes.createApiToken, {
    params,
    body: { name: 'Commands', scope: 'write' },
  });
  const remote = { TRAILS_URL: topology.urls[0], TRAILS_TOKEN: token, XDG_CONFIG_HOME: cwd };
  const env = { ...process.env, ...topology.settings, ...remote, TRAILS_DATA_DIR: join(cwd, 'data') };

  const trails = (args: string[], label = args[0], settings = {}): Promise<void> =>
    subject.time(`trails ${label}`, async () => {
      const stdio = ['ignore', 'ignore', 'pipe'] as const;
      const child = spawn(TRAILS[0], [TRAILS[1], ...args], {
        cwd,
        env: { ...env, ...settings },
        stdio: [...stdio],
      });
      const [errors] = await Promise.all([child.stderr.toArray(), once(child, 'exit')]);
      if (child.exitCode !== 0) throw new Error(`trails ${label} failed:\n${errors.join('')}`);
    });

  const [asked, inCase] = [
    ['--question', run.request.question],
    ['--case', params.caseId],
  ];
  await trails(['extract', 'evidence', '--json']);
  await trails(['search', 'evidence', ...asked]);
  await trails(['search', 'evidence', ...asked, '--bundle', 'run.bundle'], 'search --bundle');
  await trails(['verify', 'run.bundle']);
  await trails(['cases']);
  await trails(['upload', 'evidence', ...inCase], 'upload, of files that the case has');
  await trails(['run', ...inCase, ...asked]);
  await trails(['snapshot', ...inCase, '--out', 'case.snapshot']);
  await trails(
    ['search', 'case.snapshot', ...asked, '--record', 'runs.jsonl'],
    'search --record, on a snapshot',
  );
  await trails(['submit', 'runs.jsonl']);
  await trails(['drill', ...inCase]);
  await untilIdle(topology);
  await trails(['reset-password', `${admin.id}@example.com`]);
  await trails(['rotate-key']);
  await trails(['backup', 'backup']);
  const restored = { DATABASE_URL: '', TRAILS_KEY_FILE: '', TRAILS_DATA_DIR: join(cwd, 'restored') };
  await trails(['restore', 'backup'], 'restore', restored);
}
