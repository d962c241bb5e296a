import { Database } from '@trails/database';
import { citeFragments } from '@trails/features/documents';
import { startTestServer } from '../testing/server';

let server, database;
beforeAll(async () => {
  server = await startTestServer();
  database = new Database(server.config.appDatabaseUrl, console.error);
  for (const table of ['documents', 'fragments'])
    await server.sql(`ALTER TABLE ${table} SET (autovacuum_enabled = false)`);
});
afterAll(async () => {
  await database.close();
  await server.close();
});

it.each(['never analysed', 'analysed'])(
  'finds fragments by id with a plan made for small tables, %s',
  async (state) => {
    await server.sql('TRUNCATE documents, fragments CASCADE');
    const params = await server.addCase(await server.addPerson(await server.addWorkspace(), 'admin'));
    const { workspaceId, caseId } = params;
    const addDocuments = (first, last) =>
      server.sql(
        `WITH d AS (
         INSERT INTO documents (workspace_id, case_id, id, upload_id, uploader_id, names, size_bytes, status)
         SELECT $1, $2, 'd' || n, $2, (SELECT id FROM users LIMIT 1), '{a.txt}', 1, 'ready'
         FROM generate_series($3::integer, $4) n RETURNING id)
       INSERT INTO fragments (workspace_id, case_id, id, document_id, position, content)
       SELECT $1, $2, id || '-l' || n, id, n, '{}' FROM d, generate_series(1, 5) n`,
        [workspaceId, caseId, first, last],
      );
    const rowsReadToCite = (ids) =>
      database.inWorkspace(workspaceId, async (tenant) => {
        const count = async () =>
          (
            await tenant.sql`
            SELECT sum(seq_tup_read + idx_tup_fetch)::integer AS rows FROM pg_stat_xact_user_tables
            WHERE relname IN ('documents', 'fragments')`
          )[0].rows;
        const before = await count();
        expect(await citeFragments(tenant, caseId, ids, 1)).toHaveLength(ids.length);
        return (await count()) - before;
      });
    const ids = Array.from({ length: 10 }, (_, at) => `d${at + 1}-l1`);

    await addDocuments(1, 10);
    if (state === 'analysed') await server.sql('ANALYZE documents, fragments');
    for (let call = 0; call < 10; call++) await rowsReadToCite(ids);
    await addDocuments(11, 2000);

    expect(await rowsReadToCite(ids)).toBeLessThan(100);
  },
);
