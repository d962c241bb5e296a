import type { GraphEdit } from '@trails/contracts';
import type { SqlTenant, Tenant } from '@trails/database';
import { lockCase } from '../platform/case-feed';
import { Refusal } from '../platform/refusal';

/** The graph version held evidence that has since been erased, so it can never be built again. */
export class GraphErasedError extends Refusal {
  constructor() {
    super(410, 'Evidence that this run rests on has been erased. Ask again, on the evidence that remains.');
  }
}

export interface VersionContents {
  documents: { id: string; segmentId: string; fragmentCount: number }[];
  /** In order, and ready for `buildGraph`. */
  edits: GraphEdit[];
}

/** The name of a segment's blob. `rereadIn` is the version that brought it, unless it is the document's first. */
export function segmentIdOf(documentId: string, rereadIn?: number): string {
  return rereadIn === undefined ? documentId : `${documentId}@${rereadIn}`;
}

/** What a graph version is made of. Throws `GraphErasedError` where part of that is erased. */
export async function readVersion(
  { sql }: SqlTenant,
  caseId: string,
  version: number,
): Promise<VersionContents> {
  const [documents, edits] = await Promise.all([
    sql<{ id: string; status: string; fragmentCount: number; rereadIn: number[] }>`
      SELECT id, status, fragment_count AS "fragmentCount", reread_in AS "rereadIn" FROM documents
      WHERE case_id = ${caseId}::uuid AND added_in <= ${version}
        AND (toggled_in = '{}' OR (SELECT count(*) % 2 = 0 FROM unnest(toggled_in) AS at WHERE at <= ${version}))`,
    sql<{ prepared: GraphEdit | null }>`
      SELECT nullif(prepared::text, 'null')::json AS prepared FROM graph_edits
      WHERE case_id = ${caseId}::uuid AND added_in <= ${version} AND coalesce(removed_in > ${version}, true)
      ORDER BY added_in`,
  ]);
  if (documents.some((row) => row.status === 'erased') || edits.some((row) => row.prepared === null)) {
    throw new GraphErasedError();
  }
  return {
    documents: documents.map(({ id, fragmentCount, rereadIn }) => {
      return {
        id,
        fragmentCount,
        segmentId: segmentIdOf(
          id,
          rereadIn.findLast((at) => at <= version),
        ),
      };
    }),
    edits: edits.map((row) => row.prepared as GraphEdit),
  };
}

export async function countErased({ sql }: SqlTenant, caseId: string): Promise<number> {
  const [{ count }] = await sql<{ count: number }>`
    SELECT count(*)::integer FROM documents WHERE case_id = ${caseId}::uuid AND status = 'erased'`;
  return count;
}

/**
 * Call under the case's lock, before storing anything that was computed from a graph version.
 * An erasure may have committed while it was being computed.
 */
export async function assertNotErased(tenant: SqlTenant, caseId: string, version: number): Promise<void> {
  if ((await countErased(tenant, caseId)) > 0) await readVersion(tenant, caseId, version);
}

/** The documents that no longer count, by id. */
export async function absentDocuments(
  { sql }: SqlTenant,
  caseId: string,
): Promise<Map<string, 'withdrawn' | 'erased'>> {
  const rows = await sql<{ id: string; status: 'withdrawn' | 'erased' }>`
    SELECT id, status FROM documents WHERE case_id = ${caseId}::uuid AND status IN ('withdrawn', 'erased')`;
  return new Map(rows.map(({ id, status }) => [id, status]));
}

/** Locks the case and opens its next graph version. */
export async function nextGraphVersion(tenant: Tenant, caseId: string): Promise<number> {
  const graphVersion = (await lockCase(tenant, caseId)).graphVersion + 1;
  await tenant.db.case.update({ where: { id: caseId }, data: { graphVersion } });
  return graphVersion;
}
