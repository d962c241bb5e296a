import { routes, SNAPSHOT_FORMAT } from '@trails/contracts';
import type { Command } from 'commander';
import { requireWritable, writeWhole } from '../offline/own-files';
import { connect, findCase } from '../remote/connection';

export function define(command: Command): void {
  command
    .requiredOption('--case <case>', "the case's title, id or address")
    .option('--out <file>', 'where to write it', 'case.snapshot')
    .action(snapshot);
}

async function snapshot({ case: name, out }: { case: string; out: string }): Promise<void> {
  requireWritable(out, SNAPSHOT_FORMAT);
  const remote = await connect();
  const content = await remote.api(routes.downloadSnapshot, { params: await findCase(remote, name) });
  await writeWhole(out, content.stream());
  console.error(`Wrote ${out}. It holds the text of all the case's evidence.`);
  console.error(`Next: trails search ${out} --question TEXT --record runs.jsonl`);
}
