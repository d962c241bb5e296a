import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import type { Settings } from '@trails/contracts';
import { CliError, reasonOf } from '../cli-error';
import { startPrivatePostgres } from './postgres/private-postgres';

/** Where release 0.1.0 kept its data, from the working directory. */
const OLD_DEFAULT = '.trails';

function platformDirectory(): string {
  const { XDG_DATA_HOME = '' } = process.env;
  const usual = process.platform === 'darwin' ? 'Library/Application Support' : '.local/share';
  return join(isAbsolute(XDG_DATA_HOME) ? XDG_DATA_HOME : join(homedir(), usual), 'pheromone-trails');
}

function holdsFiles(path: string): boolean {
  return (
    (fs.statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false) && fs.readdirSync(path).length > 0
  );
}

/** A link or a mounted volume is where someone chose to keep the data. */
function liesElsewhere(path: string): boolean {
  const stats = fs.lstatSync(path);
  return stats.isSymbolicLink() || stats.dev !== fs.statSync(dirname(path)).dev;
}

/** Where the data is now: an old `.trails` counts until a server has moved it. */
export function dataDirectoryOf({ TRAILS_DATA_DIR }: Settings): string {
  if (TRAILS_DATA_DIR) return resolve(TRAILS_DATA_DIR);
  const [old, usual] = [resolve(OLD_DEFAULT), platformDirectory()];
  if (!holdsFiles(old)) return usual;
  if (liesElsewhere(old) || !holdsFiles(usual)) return old;
  throw new CliError(`Both ${old} and ${usual} hold a server's data. Set TRAILS_DATA_DIR to the one to use.`);
}

export function openDataDirectory(settings: Settings): string {
  const directory = dataDirectoryOf(settings);
  try {
    fs.mkdirSync(directory, { recursive: true, mode: 0o700 });
    fs.accessSync(directory, fs.constants.W_OK);
    return directory;
  } catch (error) {
    throw new CliError(`TRAILS_DATA_DIR must be a folder that this user can write to: ${reasonOf(error)}`);
  }
}

/** Takes an old `.trails` out of the checkout, where `git clean -x` would delete it. */
export async function moveOldDataDirectory(settings: Settings): Promise<void> {
  if (settings.TRAILS_DATA_DIR) return;
  const [from, to] = [dataDirectoryOf(settings), platformDirectory()];
  if (from === to || liesElsewhere(from)) return;
  try {
    // This refuses while another server has the folder, and stops a Postgres that a killed one left running.
    if (fs.existsSync(join(from, 'postgres/data/postmaster.pid'))) {
      await (
        await startPrivatePostgres({ dataDirectory: from, binaries: settings.TRAILS_POSTGRES_BIN })
      ).stop();
    }
    move(from, to);
  } catch (error) {
    if (error instanceof CliError) throw error;
    // An API and a worker may start together, and the other has moved it.
    if (!fs.existsSync(from) && holdsFiles(to)) return;
    throw new CliError(
      `${from} could not be moved to ${to}: ${reasonOf(error)}\nSet TRAILS_DATA_DIR=${from} to use it in place.`,
    );
  }
  console.error(`Moved the server's data from ${from} to ${to}.`);
}

/** Between file systems, the original stays whole until its copy is on disk under the new name. */
function move(from: string, to: string): void {
  fs.mkdirSync(dirname(to), { recursive: true, mode: 0o700 });
  try {
    return fs.renameSync(from, to);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EXDEV') throw error;
  }
  const draft = fs.mkdtempSync(`${to}-draft-`);
  try {
    // Unlike `fs.cp`, it keeps owners, and Postgres's files may be another user's.
    execFileSync('cp', ['-a', `${from}/.`, draft], { stdio: 'pipe' });
    execFileSync('sync');
    fs.renameSync(draft, to);
  } finally {
    fs.rmSync(draft, { recursive: true, force: true });
  }
  fs.renameSync(from, `${from}-moved`);
  fs.rmSync(`${from}-moved`, { recursive: true });
}
