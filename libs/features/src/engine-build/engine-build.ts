import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const LIBRARIES = join(__dirname, '../../..');
/** All the code between a manifest and its receipts and deposits. */
const ENGINE_FOLDERS = ['graph/src', 'swarm/src', 'ledger/src/contribution'];
const BUILD_DIGITS = 20;

function hashEngineCode(): string {
  const digest = createHash('sha256');
  for (const folder of ENGINE_FOLDERS) {
    const paths = readdirSync(join(LIBRARIES, folder), { recursive: true, encoding: 'utf8' })
      .map((path) => path.replaceAll('\\', '/'))
      .filter((path) => /\.(ts|js|json)$/.test(path) && !/\.spec\.|(^|\/)testing\//.test(path));
    for (const path of paths.sort()) {
      const code = readFileSync(join(LIBRARIES, folder, path), 'utf8').replaceAll('\r\n', '\n');
      digest.update(`${folder}/${path}\n${code.length}\n${code}`);
    }
  }
  return digest.digest('hex').slice(0, BUILD_DIGITS);
}

// Taken as the code is loaded, because an upgrade may replace the files under a running server.
const build = hashEngineCode();

/**
 * Names the engine by its code. `ENGINE_VERSION` is raised by hand, and one forgotten raise must not
 * make an honest run look forged.
 */
export function engineBuild(): string {
  return build;
}
