import { Injectable } from '@nestjs/common';
import type { Box, CaseDocument } from '@trails/contracts';
import { Database } from '@trails/database';
import { formatOf, UnreadableError } from '@trails/documents';
import { type CaseScope, found, Refusal } from '../core';
import { BlobStore } from '../files';
import { OffLoop } from '../off-loop';
import { decodeBoxes } from './box-blob';
import { describeDocument, type DocumentScope } from './describe-documents';
import { findDocument } from './document.store';
import { findFragments, readFragmentsBetween } from './fragment.store';
import { currentIdOf } from './moves';
import { Readers } from './readers';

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
    const { id, names, hasOriginal } = await this.database.inWorkspace(scope.workspaceId, (tx) =>
      findDocument(tx, scope),
    );
    if (!hasOriginal)
      throw new Refusal(410, 'The original is gone, because it held evidence that was erased.');
    const stored = await this.blobs.originals(scope, [id]);
    const file = { name: names[0], bytes: found(stored.get(id), 'stored original') };
    // A document that came from a case file is JSON under the name of its original.
    const isMisnamed = formatOf(file)?.label === 'JSON' && !/json/i.test(file.name.slice(-6));
    return isMisnamed ? { ...file, name: `${file.name}.json` } : file;
  }

  async drawPage(scope: DocumentScope & { page: number }): Promise<Uint8Array> {
    try {
      return found(
        await this.readers.pool.renderPage(await this.read(scope), scope.page, scope.workspaceId),
        'page',
      );
    } catch (error) {
      throw error instanceof UnreadableError ? new Refusal(422, error.message) : error;
    }
  }

  @OffLoop()
  async locate(scope: CaseScope & { fragmentId: string }): Promise<FragmentSource> {
    const { caseId } = scope;
    return this.database.inWorkspace(scope.workspaceId, async (tx) => {
      const fragmentId = await currentIdOf(tx, caseId, scope.fragmentId);
      const { position, fragment } = found(
        (await findFragments(tx, caseId, [fragmentId])).get(fragmentId),
        'fragment',
      );
      const { documentId } = fragment;
      const around = await readFragmentsBetween(
        tx,
        caseId,
        documentId,
        position - CONTEXT_FRAGMENTS,
        position + CONTEXT_FRAGMENTS,
      );
      const texts = around.map((near) => near.fragment.text);
      const at = around.findIndex((near) => near.position === position);
      const boxes = (await this.blobs.fetch(scope, 'boxes', [documentId])).get(documentId);
      return {
        document: await describeDocument(tx, { ...scope, documentId }),
        fragmentId,
        before: [...texts.slice(0, at), ''].join('\n\n'),
        quotation: fragment.text,
        after: ['', ...texts.slice(at + 1)].join('\n\n'),
        boxes: (boxes && decodeBoxes(boxes)[position]) ?? [],
      };
    });
  }
}
