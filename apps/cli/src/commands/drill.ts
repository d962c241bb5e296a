import { setTimeout } from 'node:timers/promises';
import { type ApiClient, type Drill, DRILL_STEPS, type DrillStep, routes } from '@trails/contracts';
import type { Command } from 'commander';
import { CliError } from '../cli-error';
import { excerpt, printable } from '../output/text';
import { connect, findCase } from '../remote/connection';

const POLL_MS = 200;
const FRAGMENT_CHARS = 100;

type CaseParams = { workspaceId: string; caseId: string };

export function define(command: Command): void {
  command
    .option('--case <case>', 'a case on your server; without it, the demo case on a throw-away server')
    .option('--json', 'print the whole drill as JSON')
    .action(async (options: { case?: string; json?: boolean }) => {
      const watch = (api: ApiClient, params: CaseParams): Promise<void> =>
        watchDrill(api, params, options.json);
      if (options.case === undefined) {
        const { withDemoServer } = await import('../serve/demo-server');
        return withDemoServer(watch);
      }
      const remote = await connect();
      await watch(remote.api, await findCase(remote, options.case));
    });
}

async function watchDrill(api: ApiClient, params: CaseParams, json?: boolean): Promise<void> {
  const { id: drillId } = await api(routes.startDrill, { params, body: {} });
  let shown = 0;
  let drill: Drill;
  do {
    await setTimeout(POLL_MS);
    drill = await api(routes.getDrill, { params: { ...params, drillId } });
    while (!json && shown < drill.steps.length)
      console.log(printable(describe(drill, drill.steps[shown], ++shown)));
  } while (drill.status === 'running');
  if (json) console.log(JSON.stringify(drill, null, 2));
  if (drill.status === 'failed') throw new CliError(printable(`The drill failed. ${drill.failure}`));
  if (!json) console.log('The drill passed. Its copy of the case is deleted, and its accounts are removed.');
}

function describe({ fragments }: Drill, { name, passed, outcome, run }: DrillStep, number: number): string {
  const textOf = (id: string): string => fragments.find((fragment) => fragment.id === id)?.text ?? id;
  const corridor = run
    ? [...run.corridor.map((id) => `> ${excerpt(textOf(id), FRAGMENT_CHARS)}`), `Receipts: ${run.hash}`]
    : [];
  return `${[`${number}. ${DRILL_STEPS[name]}${passed ? '' : ': FAILED'}`, outcome, ...corridor].join('\n   ')}\n`;
}
