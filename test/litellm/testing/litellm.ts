import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { eventually, projectRoot } from '../../testing/served';

export const MASTER_KEY = 'sk-of-this-spec-0123456789abcdef';
export const PROVIDERS = ['openai', 'claude', 'gemini', 'fireworks', 'ollama'];

/** The shipped config with every provider at `upstreamUrl`, and a twin of each hosted model whose key is not set. */
function configFor(upstreamUrl) {
  const shipped = readFileSync(join(projectRoot, 'docs/litellm.yaml'), 'utf8');
  return shipped.replace(/^ {2}- model_name.*\n.*\n.*\n +api_key.*\n/gm, (entry) => {
    const local = `${entry}      api_base: ${upstreamUrl}\n`;
    return (
      local.replace('os.environ/', 'os.environ/SPEC_') + local.replace('model_name: ', 'model_name: keyless-')
    );
  });
}

async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Starts the real proxy: `litellm` on the PATH, from `pip install 'litellm[proxy]'`. */
export async function startLiteLlm(upstreamUrl) {
  const folder = mkdtempSync(join(tmpdir(), 'trails-litellm-'));
  const config = configFor(upstreamUrl);
  writeFileSync(join(folder, 'config.yaml'), config);
  const port = await freePort();
  const env = {
    PATH: process.env.PATH,
    HOME: folder,
    LITELLM_MASTER_KEY: MASTER_KEY,
    LITELLM_LOCAL_MODEL_COST_MAP: 'True',
    OLLAMA_API_BASE: upstreamUrl,
    HTTP_PROXY: upstreamUrl,
    HTTPS_PROXY: upstreamUrl,
    NO_PROXY: '127.0.0.1',
    AIOHTTP_TRUST_ENV: 'True',
    ...Object.fromEntries(config.match(/SPEC_\w+/g).map((name) => [name, 'key-of-a-provider'])),
  };
  const child = spawn('litellm', ['--config', 'config.yaml', '--host', '127.0.0.1', '--port', `${port}`], {
    cwd: folder,
    env,
  });
  let output = '';
  let hasEnded = false;
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
  child.on('error', ({ message }) => (output += message));
  const ended = new Promise((resolve) => child.once('close', resolve)).then(() => (hasEnded = true));
  await eventually(() => {
    if (hasEnded) throw new Error(`LiteLLM did not start. Is it on the PATH?\n${output}`);
    return output.includes('Uvicorn running on');
  }, 280_000).catch((error) => {
    child.kill('SIGKILL');
    throw error;
  });
  return {
    url: `http://127.0.0.1:${port}`,
    async stop() {
      child.kill('SIGKILL');
      await ended;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
