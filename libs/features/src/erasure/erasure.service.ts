import { Injectable } from '@nestjs/common';
import { Database, type Transaction } from '@trails/database';
import { documentIdsOf } from '@trails/graph';
import { AuditLog } from '../audit';
import { nextGraphVersion } from '../directory';
import {
  deleteFragments,
  type DocumentScope,
  findDocument,
  readFragmentsAfter,
  withContents,
} from '../documents';
import { GraphStore } from '../graphs';
import { CaseFeed } from '../live';
import { inTurns, OffLoop } from '../off-loop';
import { type Erasure, indexPhrases, phraseFinder, textsOf } from '../redaction';
import { EVIDENCE_FIELDS } from './evidence-fields';

/** Makes what tells which phrases no fragment of the case holds. A scan is costly, so no phrase is looked for twice. */
function absenceFinder(tx: Transaction, caseId: string): Erasure['absent'] {
  const isAbsent = new Map<string, boolean>();
  return async (phrases) => {
    const sought = new Set(phrases.filter((phrase) => !isAbsent.has(phrase)));
    for (let after: string | undefined = ''; after !== undefined && sought.size > 0;) {
      const page = await readFragmentsAfter(tx, caseId, after);
      const holds = phraseFinder(page.flatMap(({ fragment }) => textsOf(fragment)));
      for (const phrase of sought) if (holds(phrase) && sought.delete(phrase)) isAbsent.set(phrase, false);
      after = page.at(-1)?.id;
    }
    for (const phrase of sought) isAbsent.set(phrase, true);
    return new Set(phrases.filter((phrase) => isAbsent.get(phrase)));
  };
}

/**
 * Erases documents in one transaction. Each leaves a row with its id and nothing else, so that old
 * runs can say what is missing and the same bytes cannot come back.
 */
@Injectable()
export class ErasureService {
  constructor(
    private readonly database: Database,

    private readonly graphs: GraphStore,

    private readonly feed: CaseFeed,
    private readonly audit: AuditLog,
  ) {}

  @OffLoop()
  async erase(scope: DocumentScope): Promise<{ documentIds: string[] }> {
    const { caseId, userId } = scope;
    return this.database.inCase(scope, async (tx) => {
      const version = await nextGraphVersion(tx, caseId);
      const family = await withContents(tx, await findDocument(tx, scope), ['ready', 'pending', 'withdrawn']);
      const erased = family.filter(({ status }) => status !== 'erased');
      const documentIds = erased.map(({ id }) => id);
      if (erased.length === 0) return { documentIds };

      const ids = new Set(documentIds);
      const texts: string[] = [];
      for await (const fragments of deleteFragments(tx, caseId, erased))
        for (const fragment of fragments) texts.push(...textsOf(fragment));
      const erasure: Erasure = {
        caseId,
        documentIds,
        version,
        touches: (id) => documentIdsOf(id).some((documentId) => ids.has(documentId)),
        held: await inTurns(scope, indexPhrases(texts), Infinity),
        absent: absenceFinder(tx, caseId),
      };
      for (const { erase } of EVIDENCE_FIELDS) await erase?.(tx, erasure);
      await this.feed.append(tx, scope, 'documents.erased', scope.documentId);
      this.audit.record(tx, {
        action: 'document.erased',
        actorId: userId,
        caseId,
        subjectId: scope.documentId,
        details: { documents: documentIds.length },
      });
      tx.afterCommit(() => this.graphs.dropErased());
      return { documentIds };
    });
  }
}
