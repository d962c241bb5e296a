import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { harbourTexts, QUESTION } from '../../../../libs/models/src/testing/sample';
import { STAND_IN_MODEL, startStandInLlm } from '../../../../eval/stand-ins/llm';
import { writeTinyModels } from '../../../../libs/models/src/testing/tiny-models';
import { trails as runCommand } from '../../../../test/testing/served';

const folder = mkdtempSync(join(tmpdir(), 'trails-cli-models-'));

let upstream;
beforeAll(async () => {
  upstream = await startStandInLlm();
  mkdirSync(join(folder, 'case'));
  harbourTexts(6).forEach((text, at) => writeFileSync(join(folder, `case/${at}.txt`), text));
});
afterAll(async () => {
  await upstream.close();
  rmSync(folder, { recursive: true });
});

function trails(args, settings = {}) {
  const env = {
    XDG_CACHE_HOME: join(folder, 'cache'),
    LITELLM_BASE_URL: upstream.url,
    HF_ENDPOINT: upstream.url,
    TRAILS_MODELS_DIR: '',
    ...settings,
  };
  return runCommand(args, env, { cwd: folder });
}
const search = (args, settings?) => trails(['search', 'case', '-q', QUESTION, ...args], settings);

it('judges with an LLM once: the same output, and a bundle that verifies, with the proxy down', async () => {
  const model = ['--model', STAND_IN_MODEL, '--cache', 'case/judgements'];
  const first = await search([...model, '--json', '--bundle', 'run.bundle']);
  expect(first.stderr).toMatch(/Sends 6 fragments to stand-in, for about \$0\.00[^]*Cost: \$0\.0040/);
  expect(JSON.parse(first.stdout).scoring).toMatchObject({ tier: 'llm', byModel: 6 });
  await upstream.whileDown(async () => {
    expect((await search([...model, '--json'])).stdout).toBe(first.stdout);
    expect((await search(model)).stdout).toMatch(/model: 6 of 6[^]*contradicts: It says/);
    expect((await trails(['verify', 'run.bundle'])).exitCode).toBe(0);
  });
  rmSync(join(folder, 'case/judgements'), { recursive: true });
});

it("writes an LLM's rationales nowhere unless it is given a folder", async () => {
  const home = join(folder, 'home');
  const { stdout, stderr } = await search(['--model', STAND_IN_MODEL], { HOME: home, XDG_CACHE_HOME: home });
  expect(stdout).toContain('contradicts: It says');
  expect(stderr).toContain('--cache FOLDER');
  expect(existsSync(home)).toBe(false);
});

it('falls back to keywords with a warning when the proxy is down', async () => {
  const { value } = await upstream.whileDown(() => search(['--model', STAND_IN_MODEL, '--cache', 'empty']));
  expect(value.stdout).toContain('Scored by keywords, not by stand-in · model: 0 of 6, keyword: 6');
  expect([value.exitCode, value.stderr]).toEqual([0, expect.stringContaining('could not be reached')]);
});

it('stops at its cap over many questions, and says so', async () => {
  const lines = ['crates', 'harbour', 'Vann'].map((text) => JSON.stringify({ _id: text, text }));
  writeFileSync(join(folder, 'questions.jsonl'), lines.join('\n'));
  upstream.reset();
  upstream.answer = () => ({ headers: { 'x-litellm-response-cost': 0.02 } });
  const args = ['--questions', 'questions.jsonl', '--model', STAND_IN_MODEL, '--cap', '0.05'];
  const { exitCode, stderr } = await trails(['search', 'case', ...args]);
  expect([exitCode, upstream.calls.length]).toEqual([0, 2]);
  expect(stderr).toMatch(/could pass the --cap of \$0\.05[^]*Cost: \$0\.04/);
  upstream.reset();
});

it('names the setting that is missing or wrong', async () => {
  for (const LITELLM_BASE_URL of ['', 'localhost:4000']) {
    const { exitCode, stderr } = await search(['--model', 'any'], { LITELLM_BASE_URL });
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining('LITELLM_BASE_URL')]);
  }
});

it('runs on-device models from a folder, and refuses a download that is not the published file', async () => {
  const { stdout } = await search(['--model', 'local'], {
    TRAILS_MODELS_DIR: writeTinyModels(join(folder, 'models')),
  });
  expect(stdout).toContain('Scored by on-device models · model: 6 of 6');
  const { exitCode, stderr } = await trails(['download-models', 'elsewhere']);
  expect([exitCode, stderr]).toEqual([1, expect.stringContaining('not the file that was published')]);
});
