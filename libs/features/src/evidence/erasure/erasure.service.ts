import { Injectable } from '@nestjs/common';
import { ERASED_TEXT, type Fragment } from '@trails/contracts';
import { Database, type Tenant } from '@trails/database';
import { documentIdsOf } from '@trails/graph';
import { AuditLog } from '../../platform/audit-log';
import { CaseFeed } from '../../platform/case-feed';
import { BlobStore } from '../blob-store';
import { childrenOf, type Relative, withContents } from '../contents';
import { type DocumentScope, findDocument } from '../document-rows';
import { type Erasure, EvidenceHooks } from '../evidence-hooks';
import { GraphStore } from '../graph-store';
import { nextGraphVersion, segmentIdOf } from '../graph-versions';
import { dropOriginals } from '../intake';
import { redactQuotations } from '../quotations';
import { eraseEdits } from './erase-edits';
import { phraseFinder, textsOf } from './phrases';
import { redactQuestions } from './redact-questions';
import { redactRuns } from './redact-runs';
import { redactScopes } from './redact-scopes';

async function redactDescription({ db }: Tenant, erasure: Erasure): Promise<void> {
  const where = { id: erasure.caseId };
  const { description } = await db.case.findUniqueOrThrow({ where });
  await db.case.update({ where, data: { description: redactQuotations(description, erasure) } });
}

/**
 * Erases documents in one transaction. Each leaves a row with its id and nothing else, so that old
 * runs can say what is missing and the same bytes cannot come back.
 */
@Injectable()
export class ErasureService {
  constructor(
    private readonly database: Database,
    private readonly blobs: BlobStore,
    private readonly graphs: GraphStore,
    private readonly hooks: EvidenceHooks,
    private readonly feed: CaseFeed,
    private readonly audit: AuditLog,
  ) {}

  async erase(scope: DocumentScope): Promise<{ documentIds: string[] }> {
    const { caseId, userId } = scope;
    return this.database.inWorkspace(scope.workspaceId, async (tenant) => {
      const version = await nextGraphVersion(tenant, caseId);
      const family = await withContents(tenant, await findDocument(tenant, scope), [
        'ready',
        'pending',
        'withdrawn',
      ]);
      const erased = family.filter(({ status }) => status !== 'erased');
      const documentIds = erased.map(({ id }) => id);
      if (erased.length === 0) return { documentIds };

      const ids = new Set(documentIds);
      const erasure: Erasure = {
        caseId,
        userId,
        documentIds,
        touches: (id) => documentIdsOf(id).some((documentId) => ids.has(documentId)),
        held: phraseFinder(await this.removeFragments(tenant, caseId, documentIds)),
      };
      const rereadings = erased.flatMap(({ id, rereadIn }) => rereadIn.map((at) => segmentIdOf(id, at)));
      await this.blobs.remove(tenant, caseId, [...documentIds, ...rereadings]);
      await dropOriginals(
        tenant,
        this.blobs,
        caseId,
        erased.flatMap(({ parentIds }) => parentIds),
      );
      await this.renameSurvivors(tenant, caseId, erased);
      await tenant.db.$executeRaw`
        UPDATE documents
        SET toggled_in = CASE WHEN added_in IS NULL OR status = 'withdrawn' THEN toggled_in
              ELSE toggled_in || ${version}::integer END,
            status = 'erased', names = ARRAY[${ERASED_TEXT}::text], size_bytes = 0, fragment_count = 0,
            has_original = false, details = NULL, provenance = NULL, page_count = NULL, pages_read = NULL,
            failure_code = NULL, failure_reason = NULL
        WHERE case_id = ${caseId}::uuid AND id = ANY (${documentIds}::text[])`;
      await eraseEdits(tenant, erasure, version);
      await redactRuns(tenant, erasure);
      await redactScopes(tenant, caseId);
      await redactDescription(tenant, erasure);
      await this.hooks.erased(tenant, erasure);
      // After the hooks, which tell a model's hypotheses from people's.
      await redactQuestions(tenant, erasure);
      await this.feed.append(tenant, scope, 'documents.erased', scope.documentId);
      this.audit.record(tenant, {
        action: 'document.erased',
        actorId: userId,
        caseId,
        subjectId: scope.documentId,
        details: { documents: documentIds.length },
      });
      tenant.afterCommit(() => this.graphs.dropErased());
      return { documentIds };
    });
  }

  /** Returns the texts that went. */
  private async removeFragments({ db }: Tenant, caseId: string, documentIds: string[]): Promise<string[]> {
    const rows = await db.$queryRaw<{ content: Fragment }[]>`
      DELETE FROM fragments WHERE case_id = ${caseId}::uuid AND document_id = ANY (${documentIds}::text[])
      RETURNING content`;
    return rows.flatMap(({ content }) => textsOf(content));
  }

  /** A file that stays because it also came another way must not keep the erased one's name in its path. */
  private async renameSurvivors(tenant: Tenant, caseId: string, erased: Relative[]): Promise<void> {
    const erasedIds = new Set(erased.map(({ id }) => id));
    const folders = new Set(erased.flatMap(({ names }) => names));
    const isInside = (name: string): boolean =>
      Array.from(name.matchAll(/\//g)).some(({ index }) => folders.has(name.slice(0, index)));
    for (let parents = [...erasedIds]; parents.length > 0;) {
      const children = await childrenOf(tenant, caseId, parents);
      const named = children.filter(({ id, names }) => !erasedIds.has(id) && names.some(isInside));
      for (const { id, names } of named) {
        const kept = names.filter((name) => !isInside(name));
        const lastPart = names[0].slice(names[0].lastIndexOf('/') + 1);
        await tenant.db.document.updateMany({
          where: { caseId, id },
          data: { names: kept.length > 0 ? kept : [lastPart] },
        });
      }
      parents = named.map(({ id }) => id);
    }
  }
}
