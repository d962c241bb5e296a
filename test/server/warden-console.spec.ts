import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { routes } from '@trails/contracts';
import { findRecordFault } from '@trails/ledger';
import { refusalOf, until } from '../testing/person';
import { trails } from '../testing/served';
import { startTestServer } from '../testing/server';
import { openCase, openScene } from '../testing/warden';

let server, scene, admin, reviewer, params, honest, forger, clean, bentRun, record;
beforeAll(async () => {
  server = await startTestServer();
  scene = await openScene(server);
  ({ admin, reviewer, params } = scene);
  [honest, forger] = [await scene.addAnalyst('Honest'), await scene.addAnalyst('Forger')];
  await scene.submit(honest);
  clean = await scene.commons();
  await scene.mark(forger, 'soup', 'keep');
  await scene.quiet();
  bentRun = await honest.run(params, { hypothesisId: scene.hypothesisId, stepped: true });
  await scene.submit(forger, scene.forgery());
  [record] = await scene.records();
}, 180_000);
afterAll(() => server.close());

const act = (who, route, person, reason = 'A reason') =>
  who.api(route, { params: { ...params, userId: person.id }, body: { reason } });
const onRecord = (who, route, body?) => who.api(route, { params: { ...params, recordId: record.id }, body });
const flagOf = (run) => honest.api(routes.getRevertedSources, { params: { ...params, runId: run.id } });

describe('a quarantine record', () => {
  it('shows claimed against recomputed, the commons before and after, and the runs affected', async () => {
    const { amount } = scene.submission().deposits[0];
    expect(record.rows[0]).toMatchObject({
      claimed: { amount: amount - 1 },
      recomputed: { amount },
      same: false,
    });
    expect(record.rows.slice(1).map(({ same }) => same)).toEqual(
      scene
        .submission()
        .deposits.slice(1)
        .map(() => true),
    );
    const [{ change, affectedRunIds }] = record.effects;
    expect(change).toMatchObject({
      contributions: 1,
      before: { contributions: 2 },
      after: { contributions: 1, version: (await reviewer.api(routes.getCommons, { params })).version },
      targets: [{ id: scene.fragmentId('soup'), before: 10_000, after: 0 }],
    });
    expect(affectedRunIds).toEqual([bentRun.id]);
    expect(await flagOf(bentRun)).toEqual({ contributions: 1, contributors: ['Forger'] });
  });

  it('is found by case, person, verdict and time, as are ledger entries', async () => {
    const found = async (route, query) => (await reviewer.api(route, { params, query })).items;
    const matching = {
      caseId: params.caseId,
      personId: forger.id,
      verdict: 'divergent',
      to: new Date().toISOString(),
    };
    const misses = {
      caseId: honest.id,
      personId: honest.id,
      verdict: 'unbacked',
      to: '2020-01-01T00:00:00Z',
      from: matching.to,
    };
    for (const route of [routes.listWardenRecords, routes.listLedgerEntries]) {
      expect(await found(route, matching)).toMatchObject([{ names: { [forger.id]: 'Forger' } }]);
      for (const [name, value] of Object.entries(misses))
        expect(await found(route, { ...matching, [name]: value })).toEqual([]);
    }
    const first = await reviewer.api(routes.listLedgerEntries, { params, query: { limit: 3 } });
    const rest = await found(routes.listLedgerEntries, { cursor: first.nextCursor });
    expect(
      [...first.items, ...rest].map(({ sequence, kind, status }) => `${sequence} ${kind} ${status}`),
    ).toEqual([
      '7 revert null',
      '6 verdict quarantined',
      '5 contribution quarantined',
      '4 verdict reverted',
      '3 contribution reverted',
      '2 verdict counted',
      '1 contribution counted',
    ]);
  });

  it('reaches each overseer unread, and the audit log', async () => {
    const inbox = async (who) => (await who.api(routes.listNotices, { params })).items;
    const [notice] = await inbox(reviewer);
    expect(notice).toMatchObject({ kind: 'quarantine', recordId: record.id, unread: true });
    await reviewer.api(routes.markNoticesRead, { params, body: { ids: [notice.id] } });
    expect([(await inbox(reviewer))[0].unread, (await inbox(admin))[0].unread]).toEqual([false, true]);
    expect(
      (await reviewer.api(routes.listAuditEntries, { params, query: { action: 'warden.' } })).items,
    ).toMatchObject([
      { action: 'warden.quarantine', subjectId: forger.id, details: { action: 'reverted+revoked' } },
    ]);
  });

  it('is signed off once by each reviewer, and by no analyst', async () => {
    const { signOffs } = await onRecord(reviewer, routes.signOffWardenRecord, { note: 'Checked 🙂' });
    expect(signOffs).toMatchObject([{ reviewerId: reviewer.id, intact: true }]);
    expect(await refusalOf(onRecord(reviewer, routes.signOffWardenRecord, { note: 'Again' }))).toMatchObject({
      status: 409,
    });
    expect(await refusalOf(onRecord(honest, routes.signOffWardenRecord, { note: 'Fine' }))).toMatchObject({
      status: 403,
    });
  });

  it('verifies offline, unless the file or the stored record was edited', async () => {
    const exported = async () =>
      JSON.parse(await (await onRecord(reviewer, routes.exportWardenRecord)).text());
    const file = await exported();
    const path = join(server.config.dataDirectory, 'record.json');
    const verify = (content) => {
      writeFileSync(path, JSON.stringify(content, null, 2));
      return trails(['verify', path, `--key=${file.keys[0].publicKey}`]);
    };
    expect(await verify(file)).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining('reverted+revoked'),
    });
    const blamed = structuredClone(file);
    blamed.content.record.personId = honest.id;
    expect(await verify(blamed)).toMatchObject({ exitCode: 1 });
    expect(findRecordFault({ ...file, content: { ...file.content, signOffs: [] } })).toMatch(
      /file has been edited/,
    );
    expect(findRecordFault(file, 'another key')).toMatch(/not one of this file's keys/);

    const rename = (from, to) =>
      server.sql('UPDATE warden_records SET body = replace(body::text, $1, $2)::json', [from, to]);
    await rename('deposits-differ', 'receipts-differ');
    expect(findRecordFault(await exported())).toMatch(/edited in storage/);
    expect(await onRecord(reviewer, routes.getWardenRecord)).toMatchObject({ intact: false });
    await rename('receipts-differ', 'deposits-differ');
  });
});

describe("an admin's measures", () => {
  it('reinstate a forger with their backed contributions, never the forged one', async () => {
    expect(await refusalOf(act(admin, routes.reinstateContributor, forger, ' '))).toMatchObject({
      status: 400,
    });
    expect(await act(admin, routes.reinstateContributor, forger, 'Their token was stolen')).toMatchObject({
      action: 'reinstated',
      actorId: admin.id,
      personId: forger.id,
      reason: 'Their token was stolen',
    });
    expect(await scene.counts(forger)).toMatchObject({ counted: 1, reverted: 0, quarantined: 1 });
    expect(await scene.commons()).toEqual(bentRun.manifest.commons);
    expect(await flagOf(bentRun)).toMatchObject({ contributions: 0 });
    expect(await scene.isRevoked(forger)).toBe(false);
  });

  it('revert a person as previewed, without revoking them', async () => {
    const preview = await admin.api(routes.previewContributorRevert, {
      params: { ...params, userId: forger.id },
    });
    const { effects } = await act(admin, routes.revertContributor, forger);
    expect(effects.map((effect) => ({ ...effect, ledger: null }))).toEqual(preview.effects);
    expect(await scene.commons()).toEqual(clean);
    expect(await scene.isRevoked(forger)).toBe(false);
    expect(await refusalOf(act(admin, routes.revertContributor, forger))).toMatchObject({ status: 409 });
  });

  it('revert by document, which reinstating a person does not undo', async () => {
    const onDocument = {
      params: { ...params, documentId: scene.fragmentId('soup').split('-')[0] },
      body: { reason: 'Planted' },
    };
    await admin.api(routes.revertByDocument, onDocument);
    await act(admin, routes.reinstateContributor, forger);
    expect(await scene.commons()).toEqual(clean);
    const preview = await admin.api(routes.previewDocumentRevert, {
      params: onDocument.params,
      query: { kind: 'restore' },
    });
    expect(preview.effects[0].change.contributions).toBe(1);
    await admin.api(routes.restoreByDocument, onDocument);
    expect(await scene.commons()).toEqual(bentRun.manifest.commons);
  });

  it('are never taken on oneself, and two admins cannot revoke each other', async () => {
    const { admin: first, params: own } = await openScene(server);
    const other = await server.addPerson(own.workspaceId, 'admin');
    const on = (who, route, person) =>
      who.api(route, { params: { ...own, userId: person.id }, body: { reason: 'Why' } });
    expect(await refusalOf(on(first, routes.revokeContributor, first))).toMatchObject({ status: 409 });
    expect(await refusalOf(on(first, routes.reinstateContributor, first))).toMatchObject({ status: 403 });
    expect(await refusalOf(on(first, routes.revokeContributor, forger))).toMatchObject({ status: 404 });
    const both = await Promise.allSettled([
      on(first, routes.revokeContributor, other),
      on(other, routes.revokeContributor, first),
    ]);
    expect(both.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  });

  it('remove a person with a reason, and their work can still be reverted', async () => {
    expect(await act(admin, routes.removeContributor, forger, 'Left')).toMatchObject({ action: 'removed' });
    expect(await refusalOf(forger.api(routes.getCase, { params }))).toMatchObject({ status: 404 });
    await act(admin, routes.revertContributor, forger);
    expect(await scene.commons()).toEqual(clean);
  });
});

describe('a drill', () => {
  it('bends the demo, catches the forgery, restores the corridor and leaves nothing behind', async () => {
    const { workspaceId } = params;
    const demo = { workspaceId, caseId: (await admin.api(routes.createDemoCase, { params })).id };
    await scene.quiet();
    const snapshot = () =>
      Promise.all(
        [
          routes.listCases,
          routes.listWorkspaceMembers,
          routes.listNotices,
          routes.listWardenRecords,
          routes.listLedgerEntries,
        ].map((route) => admin.api(route, { params })),
      );
    const before = await snapshot();

    const { id: drillId } = await admin.api(routes.startDrill, { params: demo, body: {} });
    expect(await refusalOf(admin.api(routes.startDrill, { params: demo, body: {} }))).toMatchObject({
      status: 409,
    });
    const { copy_id } = await until(
      async () => (await server.sql('SELECT copy_id FROM drills JOIN cases ON cases.id = copy_id'))[0],
    );
    const join = { params: { workspaceId, caseId: copy_id, userId: admin.id }, body: { role: 'viewer' } };
    expect(await refusalOf(admin.api(routes.setCaseMember, join))).toMatchObject({ status: 409 });
    const read = () => admin.api(routes.getDrill, { params: { ...demo, drillId } });
    await until(async () => (await read()).status !== 'running', 100_000);
    const { status, failure, steps, fragments } = await read();
    expect({ status, failure }).toEqual({ status: 'passed', failure: null });
    const [first, bent, tampered, forged, refused, restored] = steps;
    expect(bent.run.corridor).not.toEqual(first.run.corridor);
    expect(tampered.record).toMatchObject({ verdict: 'unbacked', action: 'reverted', drill: true });
    expect(forged.record).toMatchObject({ verdict: 'divergent', action: 'reverted+revoked', drill: true });
    expect(refused.outcome).toContain('403');
    expect(restored.run).toEqual(first.run);
    expect(fragments.map(({ id }) => id)).toEqual(expect.arrayContaining(bent.run.corridor));

    expect(await snapshot()).toEqual(before);
    expect(await server.sql('SELECT FROM api_tokens')).toEqual([]);
    expect(await server.sql('SELECT FROM deposits WHERE case_id = $1', [demo.caseId])).toEqual([]);
    const { items } = await admin.api(routes.listWardenRecords, {
      params,
      query: { drills: 'true', limit: 2 },
    });
    expect(items.map(({ id }) => id)).toEqual([forged.record.id, tampered.record.id]);
  }, 150_000);

  it('loses its copy of the evidence at once when the case is deleted', async () => {
    const doomed = (await openCase(server, admin)).params;
    await admin.api(routes.createHypothesis, { params: doomed, body: { text: 'Who?' } });
    await server.stopWorker();
    try {
      await admin.api(routes.startDrill, { params: doomed, body: {} });
      const copies = () =>
        server.sql(`SELECT FROM cases JOIN outbox_jobs ON case_id = cases.id WHERE title = 'Drill copy'`);
      await until(async () => (await copies()).length > 0);
      await admin.api(routes.deleteCase, { params: doomed });
      expect(await copies()).toEqual([]);
    } finally {
      await server.startWorker();
    }
  });

  it('says so where the question finds nothing to bend', async () => {
    const empty = await openCase(server, admin);
    const { id: hypothesisId } = await admin.api(routes.createHypothesis, {
      params: empty.params,
      body: { text: 'Zebras?' },
    });
    const { id: drillId } = await admin.api(routes.startDrill, {
      params: empty.params,
      body: { hypothesisId },
    });
    const read = () => admin.api(routes.getDrill, { params: { ...empty.params, drillId } });
    expect(await until(async () => (await read()).failure)).toMatch(/finds no corridor/);
  });
});
