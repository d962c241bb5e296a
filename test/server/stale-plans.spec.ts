import { column, Database } from '@trails/database';
import { citeFragments } from '@trails/features/documents';
import { startTestServer } from '../testing/server';

test('finds fragments by id in a large case that Postgres last counted as absent', async () => {
  const server = await startTestServer();
  const database = new Database(server.config.appDatabaseUrl);
  try {
    for (const table of ['documents', 'fragments'])
      await server.sql(`ALTER TABLE ${table} SET (autovacuum_enabled = false)`);
    const analyst = await server.addPerson(await server.addWorkspace(), 'admin');
    const rows = (count) => Array.from({ length: count }, (_, at) => `Crate ${at},${at * 7}`).join('\n');
    await analyst.upload(await server.addCase(analyst), { 'small.csv': `Name,Weight\n${rows(300)}` });
    await server.sql('ANALYZE documents, fragments');
    const { workspaceId, caseId } = await server.addCase(analyst);
    await analyst.upload({ workspaceId, caseId }, { 'large.csv': `Name,Weight\n${rows(4000)}` });

    const ids = (await server.sql('SELECT id FROM fragments WHERE case_id = $1 LIMIT 10', [caseId])).map(
      ({ id }) => id,
    );
    const rowsRead = await database.inWorkspace(workspaceId, async (tx) => {
      expect(await citeFragments(tx, caseId, ids, 1)).toHaveLength(ids.length);
      return tx.rows({ count: column.number })`
        SELECT (seq_tup_read + idx_tup_fetch)::integer AS count FROM pg_stat_xact_user_tables WHERE relname = 'fragments'`;
    });
    expect(rowsRead[0].count).toBeLessThan(100);
  } finally {
    await database.close();
    await server.close();
  }
});
