import { Injectable } from '@nestjs/common';
import type { Box, CaseDocument, Fragment } from '@trails/contracts';
import { Database } from '@trails/database';
import { UnreadableError } from '@trails/documents';
import { found, Refusal } from '../platform/refusal';
import type { CaseScope } from '../platform/scope';
import { BlobStore } from './blob-store';
import { decodeBoxes } from './box-blob';
import { describeDocument, type DocumentScope, findDocument } from './document-rows';
import { Readers } from './readers';
import { currentIdOf } from './rereading/moves';

const CONTEXT_FRAGMENTS = 3;

interface FragmentSource {
  document: CaseDocument;
  fragmentId: string;
  before: string;
  quotation: string;
  after: string;
  boxes: Box[];
}

/** Leads from a citation back to the source. */
@Injectable()
export class OriginalsService {
  constructor(
    private readonly database: Database,
    private readonly blobs: BlobStore,
    private readonly readers: Readers,
  ) {}

  async read(scope: DocumentScope): Promise<{ name: string; bytes: Uint8Array }> {
    const { id, names, hasOriginal } = await this.database.inWorkspace(scope.workspaceId, (tenant) =>
      findDocument(tenant, scope),
    );
    if (!hasOriginal)
      throw new Refusal(410, 'The original is gone, because it held evidence that was erased.');
    const stored = await this.blobs.originals(scope, [id]);
    return { name: names[0], bytes: found(stored.get(id), 'stored original') };
  }

  async drawPage(scope: DocumentScope & { page: number }): Promise<Uint8Array> {
    try {
      return found(await this.readers.pool.renderPage(await this.read(scope), scope.page), 'page');
    } catch (error) {
      throw error instanceof UnreadableError ? new Refusal(422, error.message) : error;
    }
  }

  async locate(scope: CaseScope & { fragmentId: string }): Promise<FragmentSource> {
    const { caseId } = scope;
    return this.database.inWorkspace(scope.workspaceId, async (tenant) => {
      const fragmentId = await currentIdOf(tenant, caseId, scope.fragmentId);
      const row = await tenant.db.fragment.findFirst({ where: { caseId, id: fragmentId } });
      const { documentId, position, content } = found(row, 'fragment');
      const around = await tenant.db.fragment.findMany({
        where: {
          caseId,
          documentId,
          position: { gte: position - CONTEXT_FRAGMENTS, lte: position + CONTEXT_FRAGMENTS },
        },
        orderBy: { position: 'asc' },
      });
      const texts = around.map((near) => (near.content as Fragment).text);
      const at = around.findIndex((near) => near.position === position);
      const boxes = (await this.blobs.get(tenant, caseId, 'boxes', [documentId])).get(documentId);
      return {
        document: await describeDocument(tenant, { ...scope, documentId }),
        fragmentId,
        before: [...texts.slice(0, at), ''].join('\n\n'),
        quotation: (content as Fragment).text,
        after: ['', ...texts.slice(at + 1)].join('\n\n'),
        boxes: (boxes && decodeBoxes(boxes)[position]) ?? [],
      };
    });
  }
}
