import { Injectable } from '@nestjs/common';
import { EvidenceHooks } from '../evidence/evidence-hooks';

/** Removes whatever a model made of erased documents: vectors, judgements, rationales and narratives. */
@Injectable()
export class ModelErasure {
  constructor(hooks: EvidenceHooks) {
    hooks.onErasure(async ({ db, workspaceId }, { caseId, documentIds }) => {
      const where = { caseId, documentIds: { hasSome: documentIds } };
      // The key of a call is the key of what it judged, and so a hash of the text.
      await db.$executeRaw`
        UPDATE model_charges SET call_key = NULL WHERE workspace_id = ${workspaceId}::uuid AND split_part(call_key, '/', 1) IN (
          SELECT key FROM judgements WHERE case_id = ${caseId}::uuid AND document_ids && ${documentIds}::text[]
        )`;
      await db.judgement.deleteMany({ where });
      await db.narrative.deleteMany({ where });
      await db.scoreSet.updateMany({ where, data: { rationales: {} } });
    });
  }
}
