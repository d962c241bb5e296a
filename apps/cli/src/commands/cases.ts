import { routes } from '@trails/contracts';
import type { Command } from 'commander';
import { textUpTo } from '../options';
import { printable } from '../output/text';
import { connect, listCases } from '../remote/connection';

export function define(command: Command): void {
  command
    .option('--create <title>', 'create a case, and print it', textUpTo(200))
    .option('--json', 'print JSON')
    .action(cases);
}

async function cases({ create: title, json }: { create?: string; json?: boolean }): Promise<void> {
  const remote = await connect();
  const params = { workspaceId: remote.workspaceId };
  const items = title
    ? [await remote.api(routes.createCase, { params, body: { title } })]
    : await listCases(remote);
  if (json) return console.log(JSON.stringify(items, null, 2));
  if (items.length === 0) console.error('No cases yet. Make one with `trails cases --create TITLE`.');
  for (const item of items) {
    const standing = item.role && item.closed ? 'closed' : (item.role ?? 'outside');
    console.log(printable(`${item.id}  ${standing.padEnd(7)}  ${item.title.replace(/\s+/g, ' ')}`));
  }
}
