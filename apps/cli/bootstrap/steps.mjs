import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { compileServer } from './compile-server.mjs';
import { listFiles, root, runStep } from './project.mjs';
import { fingerprint, unlessCurrent } from './stamps.mjs';

/** @returns {Promise<void>} */
export async function generateClient() {
  const schema = listFiles(['prisma']).filter((path) => path.endsWith('.prisma'));
  if (schema.length === 0) return;
  await unlessCurrent('libs/database/src/generated/.stamp', fingerprint(schema), () =>
    runStep(
      'Generating the database client',
      ['node_modules/prisma/build/index.js', 'generate', '--schema', 'prisma', '--no-hints'],
      // Generating never runs the schema engine. Naming any executable stops Prisma from downloading it.
      { PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: '1' },
    ),
  );
}

/** @returns {Promise<void>} */
export async function buildServer() {
  await generateClient();
  await compileServer();
}

/** @returns {Promise<void>} */
export async function buildWeb() {
  const config = 'apps/web/vite.config.mts';
  if (!existsSync(join(root, config))) return;
  const sources = listFiles(['apps/web', 'libs/contracts', 'libs/graph', 'libs/swarm', 'libs/ledger']).filter(
    (path) => !/\.spec\.tsx?$/.test(path),
  );
  await unlessCurrent('dist/web/.stamp', fingerprint([...sources, 'package-lock.json']), () =>
    runStep(
      'Building the web app',
      ['node_modules/vite/bin/vite.js', 'build', '--config', config, '--logLevel', 'warn'],
      { NODE_ENV: 'production' },
    ),
  );
}
