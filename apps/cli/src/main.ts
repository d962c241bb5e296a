#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { CliError, USAGE_EXIT_CODE } from './cli-error';

interface CommandEntry {
  summary: string;
  /** Only the command that was asked for is loaded, so a search never pays for the server's start-up. */
  load(): Promise<{ define(command: Command): void }>;
}

const COMMANDS: Record<string, CommandEntry> = {
  serve: { summary: 'Start the whole product', load: () => import('./commands/serve') },
  backup: {
    summary: "Copy a server's database, files and keys to a folder",
    load: () => import('./commands/backup'),
  },
  restore: {
    summary: 'Load a backup into a new server, and verify it',
    load: () => import('./commands/restore'),
  },
  'rotate-key': { summary: "Replace the server's signing key", load: () => import('./commands/rotate-key') },
  'reset-password': {
    summary: "Print a link that sets an account's password",
    load: () => import('./commands/reset-password'),
  },
  login: { summary: 'Sign in to a server', load: () => import('./commands/login') },
  logout: { summary: 'Sign out, and revoke the API token', load: () => import('./commands/logout') },
  cases: { summary: "List a server's cases, or create one", load: () => import('./commands/cases') },
  upload: {
    summary: 'Send files and folders to a case on a server',
    load: () => import('./commands/upload'),
  },
  run: { summary: 'Start a run on a server, and follow it', load: () => import('./commands/run') },
  search: {
    summary: 'Find the chain of evidence for a question, with no server',
    load: () => import('./commands/search'),
  },
  index: {
    summary: 'Read files once, into an index that search opens quickly',
    load: () => import('./commands/index'),
  },
  snapshot: {
    summary: "Export a case's evidence, to search it offline",
    load: () => import('./commands/snapshot'),
  },
  submit: { summary: "Add runs made offline to a case's commons", load: () => import('./commands/submit') },
  verify: {
    summary: 'Check a run bundle, an audit log or a quarantine record offline',
    load: () => import('./commands/verify'),
  },
  'download-models': {
    summary: 'Fetch the on-device models',
    load: () => import('./commands/download-models'),
  },
  drill: {
    summary: 'Poison a throw-away copy of a case, and watch the Warden undo it',
    load: () => import('./commands/drill'),
  },
  find: {
    summary: 'Print the fragments that match a search, with no server',
    load: () => import('./commands/find'),
  },
  extract: {
    summary: 'Print the fragments that files are read into',
    load: () => import('./commands/extract'),
  },
};

async function main(args: string[]): Promise<void> {
  const program = new Command('trails')
    .description('Finds the chain of evidence that runs across your documents, and shows every step.')
    .showHelpAfterError('Add --help to see the options.')
    .exitOverride();
  const wanted = args[0] === 'help' ? args[1] : args[0];
  for (const [name, entry] of Object.entries(COMMANDS)) {
    const command = program.command(name).description(entry.summary);
    if (name === wanted) (await entry.load()).define(command);
  }
  await program.parseAsync(args, { from: 'user' });
}

function fail(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : USAGE_EXIT_CODE;
    return;
  }
  console.error(error instanceof CliError ? `error: ${error.message}` : error);
  process.exitCode = error instanceof CliError ? error.exitCode : 1;
}

// A reader such as `head` may close the pipe before all is written.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit();
});

main(process.argv.slice(2)).catch(fail);
