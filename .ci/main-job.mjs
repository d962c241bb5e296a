// Drives an installed `trails` as a new user would, from an empty folder.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

const question = 'Who signed out the violins, and who paid for a berth?';
const files = {
  'manifest.txt': 'The violins were signed out of the warehouse by Orla Quill.',
  'roster.csv': 'Name,Employer\nOrla Quill,Brandt Haulage\nIvo Marsh,Tern Ferries\n',
  'ledger.md': 'Brandt Haulage paid cash for a berth in March.',
};
mkdirSync('evidence');
for (const [name, text] of Object.entries(files)) writeFileSync(`evidence/${name}`, text);
const report = execFileSync('trails', ['search', 'evidence', '--question', question], { encoding: 'utf8' });
for (const name of Object.keys(files)) assert.ok(report.includes(name), `The search missed ${name}`);

const server = spawn('trails', ['serve', '--port', '0'], {
  stdio: ['ignore', 'pipe', 'inherit'],
  timeout: 120_000,
});
try {
  let link;
  for await (const line of createInterface(server.stdout)) if ((link = /http\S+#\S+/.exec(line)?.[0])) break;
  const { origin, hash } = new URL(link);
  let cookie = '';
  const call = async (path, body) => {
    const isJson = body && !(body instanceof FormData);
    const headers = { cookie, ...(isJson && { 'content-type': 'application/json' }) };
    const reply = await fetch(`${origin}/api${path}`, {
      method: body ? 'POST' : 'GET',
      headers,
      body: isJson ? JSON.stringify(body) : body,
    });
    assert.ok(reply.ok, `${path} answered ${reply.status}`);
    cookie ||= reply.headers.get('set-cookie').split(';')[0];
    return reply.json();
  };

  const script = /src="(\/assets\/[^"]+)"/.exec(await (await fetch(origin)).text())[1];
  assert.equal((await fetch(origin + script)).status, 200);
  const first = {
    name: 'Admin',
    email: 'admin@example.com',
    password: 'a long password',
    workspaceName: 'Claims',
  };
  const { workspaces } = await call('/setup', { ...first, token: hash.slice(1) });
  const cases = `/workspaces/${workspaces[0].id}/cases`;
  const { id } = await call(cases, { title: 'Harbour (fiction)' });
  const form = new FormData();
  for (const [name, text] of Object.entries(files)) form.append('files', new Blob([text]), name);
  await call(`${cases}/${id}/documents`, form);
  let run = await call(`${cases}/${id}/runs`, { question });
  while (run.status === 'queued') run = await sleep(100).then(() => call(`${cases}/${id}/runs/${run.id}`));
  assert.ok(run.result.corridors[0].steps.length > 1, 'The corridor has one step');
} finally {
  server.kill('SIGTERM');
}
assert.deepEqual(await once(server, 'exit'), [0, null]);
console.log('It searched, served, read an upload and found the corridor.');
