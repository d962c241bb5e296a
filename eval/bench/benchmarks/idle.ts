import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from 'commander';
import { treeMegabytes } from '../../server/memory';
import { Program, TRAILS } from '../../server/programs';
import { describeMachine } from '../timing';

export function define(command: Command): void {
  command
    .description('Measures the memory of `trails serve`, Postgres included, with nothing to do.')
    .action(async () => {
      const folder = mkdtempSync(join(tmpdir(), 'trails-idle-'));
      const settings = { PORT: '0', DATABASE_URL: '', REDIS_URL: '', TRAILS_DATA_DIR: folder };
      const server = new Program([...TRAILS, 'serve'], /is running at/, settings);
      try {
        await server.start();
        console.log(`${describeMachine()}\nAt the start: ${treeMegabytes(server.pid).toFixed(0)} MB.`);
        await sleep(60_000);
        console.log(`After a minute: ${treeMegabytes(server.pid).toFixed(0)} MB.`);
      } finally {
        await server.stop('SIGTERM');
        rmSync(folder, { recursive: true, force: true });
      }
    });
}
