import { allPages, routes } from '@trails/contracts';
import type { Command } from 'commander';
import { CliError } from '../cli-error';
import { Progress } from '../output/progress';
import { count } from '../output/text';
import { connect, findCase } from '../remote/connection';
import { sendFiles } from '../remote/send-files';
import { watchCase } from '../remote/watch-case';

export function define(command: Command): void {
  command
    .argument('<path...>', 'files and folders of evidence')
    .requiredOption('--case <case>', "the case's title, id or address")
    .option('--no-wait', 'return once the files are stored, before the server has read them')
    .action(upload);
}

async function upload(paths: string[], options: { case: string; wait: boolean }): Promise<void> {
  const remote = await connect();
  const params = await findCase(remote, options.case);
  const progress = new Progress();
  const { sentCount, documents, unsent } = await sendFiles(remote, params, paths, progress);
  for (const { name, reason } of unsent) progress.say(`Not sent: ${name}: ${reason}`);
  if (sentCount === 0) throw new CliError('There was no file to send.');
  if (unsent.length > 0) process.exitCode = 1;
  if (!options.wait) return console.log(`Sent ${count(sentCount, 'file')}.`);

  const state = await watchCase(remote, params, async () => {
    const current = await remote.api(routes.getCase, { params });
    const { pending, ready, failed } = current.documentCounts;
    progress.update('Reading', ready + failed, ready + failed + pending);
    return pending === 0 ? current : undefined;
  });
  const sent = new Set(documents.map(({ id }) => id));
  const failed = await allPages((query) =>
    remote.api(routes.listDocuments, { params, query: { ...query, status: 'failed' } }),
  );
  for (const { id, parentIds, names, failureReason } of failed) {
    if ([id, ...parentIds].some((each) => sent.has(each)))
      progress.say(`Not read: ${names.at(-1)}: ${failureReason}`);
  }
  progress.clear();
  const holdings = `${count(state.documentCounts.ready, 'document')} and ${count(state.fragmentCount, 'fragment')}`;
  console.log(`Sent ${count(sentCount, 'file')}. The case now has ${holdings}.`);
}
