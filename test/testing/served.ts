import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

export const projectRoot = join(__dirname, '../..');
export const builtCommand = join(projectRoot, 'dist/apps/cli/src/main.js');

/** `npm test` has built already; this is for a bare `jest`. */
export function buildServer() {
  execFileSync(process.execPath, [join(projectRoot, 'apps/cli/bootstrap/build.mjs'), 'server'], {
    stdio: 'pipe',
  });
}

/** Runs `trails serve` in a process group of its own, as a terminal would, on a free port by default. */
export function launch(settings, command = [process.execPath, builtCommand, 'serve'], cwd = projectRoot) {
  const env = { ...process.env, HOST: '', PORT: '0', DATABASE_URL: '', REDIS_URL: '', ...settings };
  const child = spawn(command[0], command.slice(1), { cwd, env, detached: true });
  const output = { stdout: '', stderr: '' };
  child.stdout.on('data', (text) => (output.stdout += text));
  child.stderr.on('data', (text) => (output.stderr += text));
  let isClosed = false;
  // The worker shares the pipes, so this waits for it too.
  const closed = once(child, 'close').then(([exitCode]) => ((isClosed = true), exitCode));

  return {
    child,
    output,
    closed,
    /** Resolves with the printed URL. */
    ready: (patienceMs?) =>
      eventually(() => {
        if (isClosed) throw new Error(`The server exited:\n${output.stderr}`);
        return /running at (\S+)\n/.exec(output.stdout)?.[1];
      }, patienceMs),
    /** Presses Ctrl-C, and resolves with the exit code. */
    interrupt() {
      if (!isClosed) process.kill(-child.pid, 'SIGINT');
      return closed;
    },
    childPids: (pattern) =>
      execFileSync('ps', ['-A', '-o', 'pid=,ppid=,args='], { encoding: 'utf8' })
        .split('\n')
        .map((line) => line.trim().split(/\s+/))
        .filter(([, parent, ...words]) => Number(parent) === child.pid && pattern.test(words.join(' ')))
        .map(([pid]) => Number(pid)),
  };
}

/** Polls until `read` gives something truthy. */
export async function eventually(read, patienceMs = 50_000) {
  for (const deadline = Date.now() + patienceMs; Date.now() < deadline; await sleep(25)) {
    const value = await read();
    if (value) return value;
  }
  throw new Error(`Gave up waiting for ${read}`);
}

/** Runs the built command to its end. */
export function trails(args, settings = {}, { cwd = undefined, input = '' } = {}) {
  const env = { ...process.env, DATABASE_URL: '', REDIS_URL: '', ...settings };
  return new Promise<any>((resolve) => {
    execFile(
      process.execPath,
      [builtCommand, ...args],
      { cwd, env, maxBuffer: Infinity },
      (error, stdout, stderr) => resolve({ exitCode: error?.code ?? 0, stdout, stderr }),
    ).stdin.end(input);
  });
}
