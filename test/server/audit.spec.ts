import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { auditExportSchema, routes } from '@trails/contracts';
import { Health } from '@trails/features/core';
import { Database } from '@trails/database';
import { AuditLog } from '@trails/features/audit';
import { keyFilePath, SigningKeys } from '@trails/features/signing';
import { createKeyFile, readKeyFile, signWith } from '@trails/features/signing/key-file';
import { auditCheckpointMessage, CHAIN_START, findAuditFault, hashAuditEvent } from '@trails/ledger';
import fc from 'fast-check';
import { query } from '../testing/database';
import { refusalOf } from '../testing/person';
import { startTestServer } from '../testing/server';

const folder = mkdtempSync(join(tmpdir(), 'trails-keys-'));
let server, database, keys, audit, reviewer, params;
beforeAll(async () => {
  server = await startTestServer();
  database = new Database(server.config.appDatabaseUrl);
  keys = new SigningKeys(server.config, database, new Health(database));
  audit = new AuditLog(database, keys, console);
});
beforeEach(async () => {
  params = { workspaceId: await server.addWorkspace() };
  reviewer = await server.addPerson(params.workspaceId, 'reviewer', 'A Reviewer');
  const record = (index) => ({
    action: 'token.created',
    actorId: reviewer.id.toUpperCase(),
    details: { index },
  });
  await Promise.all([1, 2, 3, 4, 5, 6].map((index) => audit.recordIn(params.workspaceId, record(index))));
});
afterAll(async () => {
  await database.close();
  await server.close();
  rmSync(folder, { recursive: true });
});

const exportLog = async () =>
  auditExportSchema.parse(JSON.parse(await (await reviewer.api(routes.exportAuditLog, { params })).text()));
const takeCheckpoint = () => reviewer.api(routes.getAuditCheckpoint, { params });

test('entries written at once form one whole chain, which records its own export', async () => {
  const log = await exportLog();
  expect(log.entries.map((entry) => entry.action)).toEqual([
    ...Array(6).fill('token.created'),
    'audit.exported',
  ]);
  expect(findAuditFault(log, { publicKey: keys.publicKeys()[0].publicKey })).toBeNull();
});

test('an entry is lost with its transaction, and the application cannot change one', async () => {
  const failing = database.inWorkspace(params.workspaceId, async (tenant) => {
    audit.record(tenant, { action: 'member.removed', actorId: null });
    throw new Error('Rolled back');
  });
  await expect(failing).rejects.toThrow('Rolled back');
  expect((await takeCheckpoint()).head.sequence).toBe(6);
  for (const sql of ['DELETE FROM audit_entries', `UPDATE audit_entries SET action = ''`]) {
    await expect(query(server.config.appDatabaseUrl, sql)).rejects.toThrow('permission denied');
  }
});

test('a change whose entry cannot be written does not happen', async () => {
  const admin = await server.addPerson(params.workspaceId, 'admin', 'An Admin');
  const { id: caseId } = await admin.api(routes.createCase, { params, body: { title: 'A case' } });
  const { id: tokenId } = await admin.api(routes.createApiToken, { params, body: { name: 'A script' } });
  const inCase = { ...params, caseId };
  const changes = [
    [routes.renameWorkspace, { params, body: { name: 'Renamed' } }],
    [routes.updateAccount, { body: { name: 'Renamed' } }],
    [routes.revokeApiToken, { params: { ...params, tokenId } }],
    [routes.createPasswordReset, { params: { ...params, userId: reviewer.id } }],
    [routes.addNote, { params: inCase, body: { title: 'A note', text: 'The van was green.' } }],
    [routes.uploadDocuments, { params: inCase, files: [{ name: 'a.txt', content: new Blob(['A van.']) }] }],
    [routes.signOut, {}],
  ];
  const stored = () =>
    server.sql(`SELECT (SELECT array_agg(name ORDER BY id) FROM workspaces) AS workspaces,
      (SELECT array_agg(name ORDER BY id) FROM users) AS users, (SELECT count(*) FROM api_tokens) AS tokens,
      (SELECT count(*) FROM password_resets) AS resets, (SELECT count(*) FROM documents) AS documents,
      (SELECT count(*) FROM sessions) AS sessions`);
  const before = await stored();
  await server.sql('ALTER TABLE audit_entries ADD CONSTRAINT closed CHECK (false) NOT VALID');
  try {
    for (const [route, request] of changes)
      expect((await refusalOf(admin.api(route, request))).status).toBe(500);
  } finally {
    await server.sql('ALTER TABLE audit_entries DROP CONSTRAINT closed');
  }
  expect(await stored()).toEqual(before);

  for (const [route, request] of changes) await admin.api(route, request);
  const { entries } = await exportLog();
  expect(
    entries.slice(-changes.length - 1, -1).map(({ action, actorId }) => actorId === admin.id && action),
  ).toEqual([
    'workspace.renamed',
    'account.renamed',
    'token.revoked',
    'password.reset-issued',
    'note.added',
    'documents.uploaded',
    'session.closed',
  ]);
});

test('the log is filtered and named for reviewers, and closed to members', async () => {
  await exportLog();
  const { items } = await reviewer.api(routes.listAuditEntries, { params, query: { action: 'audit' } });
  expect(items).toMatchObject([{ action: 'audit.exported', actorName: 'A Reviewer' }]);
  const member = await server.addPerson(params.workspaceId);
  expect((await refusalOf(member.api(routes.listAuditEntries, { params }))).status).toBe(403);
});

test('any edit, gap or truncation of an export is found', async () => {
  const log = await exportLog();
  const damages = [
    [(entries, index) => (entries[index].action = 'session.opened'), /edited/],
    [(entries, index) => (entries[index].details.index = 99), /edited/],
    [(entries, index) => entries.splice(index, 1), /gap/],
    [(entries, index) => entries.splice(index), /truncated/],
  ];
  const isFound = ([damage, fault], index) => {
    const copy = JSON.parse(JSON.stringify(log));
    damage(copy.entries, index);
    expect(findAuditFault(copy)).toMatch(fault);
  };
  fc.assert(fc.property(fc.constantFrom(...damages), fc.nat(5), isFound), { seed: 1, numRuns: 60 });
});

test('an entry rewritten in storage, with a matching hash, is not vouched for by later ones', async () => {
  const { entries } = await exportLog();
  const { hash, signature, ...event } = { ...entries[6], action: 'session.opened' };
  await server.sql('UPDATE audit_entries SET action = $1, hash = $2 WHERE hash = $3 AND signature = $4', [
    event.action,
    hashAuditEvent(entries[5].hash, event),
    hash,
    signature.value,
  ]);
  expect(findAuditFault(await exportLog())).toBe('Entry 7 has been edited.');
});

test('a rollback of the database shows only against an earlier checkpoint', async () => {
  const earlier = await takeCheckpoint();
  await server.sql('DELETE FROM audit_entries WHERE workspace_id = $1 AND sequence > 4', [
    params.workspaceId,
  ]);

  const shorter = await exportLog();
  expect(findAuditFault(shorter)).toBeNull();
  expect(findAuditFault(shorter, { earlier })).toMatch(/truncated/);
  expect(findAuditFault(await exportLog(), { earlier })).toMatch(/rewritten/);
});

test("a log signed again with a forger's key fails against the public key", async () => {
  const log = await exportLog();
  const earlier = log.checkpoint;
  createKeyFile(join(folder, 'forger.json'));
  const forger = readKeyFile(join(folder, 'forger.json'));
  const head = { ...earlier.head, sequence: 0, hash: CHAIN_START };
  const checkpoint = {
    ...earlier,
    head,
    keys: forger.keys,
    signature: signWith(forger, auditCheckpointMessage(head)),
  };
  const forged = { ...log, checkpoint, entries: [] };
  const trusted = earlier.keys.at(-1);
  // The forger's key may claim to have come before the real one, but that earns it no trust.
  const claimed = { ...trusted, endorsement: signWith(forger, `next-key\n${trusted.publicKey}`) };
  const prefixed = { ...forged, checkpoint: { ...checkpoint, keys: [...forger.keys, claimed] } };

  expect(findAuditFault(forged)).toBeNull();
  expect(findAuditFault(forged, { publicKey: trusted.publicKey })).toMatch(/not one of/);
  expect(findAuditFault(prefixed, { publicKey: trusted.publicKey })).toMatch(/signature is not valid/);
  expect(findAuditFault(forged, { earlier })).toMatch(/not signed by/);
});

test('after a rotation the running server signs with the new key, and the old one still vouches', async () => {
  const earlier = await takeCheckpoint();
  copyFileSync(keyFilePath(server.config), join(folder, 'old.json'));

  const rotated = await keys.rotate();

  const log = await exportLog();
  expect(log.entries.at(-1).signature.keyId).toBe(rotated.id);
  expect(findAuditFault(log, { earlier, publicKey: earlier.keys[0].publicKey })).toBeNull();
});

test.each([
  ['absent.json', /is missing/],
  ['forger.json', /another server's/],
  ['old.json', /before the last rotation/],
])('a process with the wrong key file (%s) does not start', async (name, fault) => {
  const config = { settings: { TRAILS_KEY_FILE: join(folder, name) } };
  await expect(new SigningKeys(config, database, new Health(database)).onModuleInit()).rejects.toThrow(fault);
});

describe('the log says who and what', () => {
  let admin, member;
  beforeEach(async () => {
    admin = await server.addPerson(params.workspaceId, 'admin', 'Ada');
    member = await server.addPerson(params.workspaceId, 'member', 'Mo');
  });
  const logged = async (query) => (await reviewer.api(routes.listAuditEntries, { params, query })).items;

  test("someone who takes a colleague's name, and then leaves, is still told apart and found", async () => {
    const inCase = await server.addCase(member);
    await member.api(routes.updateAccount, { body: { name: 'Ada' } });
    expect((await member.api(routes.listCaseMembers, { params: inCase })).items).toMatchObject([
      { email: member.email },
    ]);
    await admin.api(routes.removeWorkspaceMember, { params: { ...params, userId: member.id } });

    const { people } = await reviewer.api(routes.getAuditFilters, { params });
    expect(people).toContainEqual({ id: member.id, name: 'Ada', email: member.email, hasLeft: true });
    expect((await logged({ actorId: member.id }))[0]).toMatchObject({
      actorEmail: member.email,
      details: { from: 'Mo', to: 'Ada' },
    });
    expect(await logged({ action: 'member.removed' })).toMatchObject([
      { actorEmail: admin.email, subjectEmail: member.email },
    ]);
  });

  test('a deleted case keeps its title in all its entries', async () => {
    const inCase = await server.addCase(admin, 'Harbour');
    await admin.api(routes.deleteCase, { params: inCase });
    expect((await logged({ caseId: inCase.caseId })).map(({ caseTitle }) => caseTitle)).toEqual([
      'Harbour',
      'Harbour',
    ]);
  });

  test('an invitation names its address', async () => {
    const body = { email: 'new@example.com', role: 'member' };
    const { id: invitationId } = await admin.api(routes.createInvitation, { params, body });
    await admin.api(routes.withdrawInvitation, { params: { ...params, invitationId } });
    expect((await logged({ action: 'invitation' })).map(({ details }) => details.email)).toEqual([
      body.email,
      body.email,
    ]);
  });

  test('a reset names who set the password, and whose link it was', async () => {
    for (const [opener, actorId] of [
      [server.visitor(), member.id],
      [admin, admin.id],
    ]) {
      const { url } = await admin.api(routes.createPasswordReset, {
        params: { ...params, userId: member.id },
      });
      await opener.api(routes.resetPassword, {
        body: { token: url.split('#')[1], password: 'a new long password' },
      });
      const entry = (await logged({ action: 'password.reset' }))[0];
      expect(entry).toMatchObject({ actorId, subjectId: member.id, details: { linkFrom: admin.email } });
    }
  });
});
