import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import {
  EXHIBIT_LIST_FORMAT,
  EXHIBIT_LIST_NAME,
  type ExhibitList,
  isView,
  partKey,
  type ReportCheck,
  type ReportFormat,
} from '@trails/contracts';
import { Database } from '@trails/database';
import { exhibitListMessage } from '@trails/ledger';
import type { CaseScope } from '../core';
import { getCase, getUser } from '../directory';
import { citeFragments, describeDocuments, findDocuments, OriginalsService } from '../documents';
import { type IndexEntry, toHtml, writeWord, writeZip } from '../exports';
import { OffLoop } from '../off-loop';
import { SigningKeys } from '../signing';
import { CaseReportService } from './case-report.service';
import { Citations, type CitedDocument } from './citations';
import { type CheckedReport, composeCaseReport } from './compose-case-report';
import { absenceOf, exhibitPath } from './exhibits';
import { citedIds, numberParts } from './number-parts';
import type { DraftedView } from './parts/drafted';
import { ViewsService } from './views.service';

type Listed = IndexEntry & { documentId: string; path?: string; sizeBytes?: number };
type Download = Iterable<string | Buffer> | AsyncIterable<Uint8Array>;

/** Checks the case report against the evidence, and writes it as something that can be handed over. */
@Injectable()
export class ReportExportService {
  constructor(
    private readonly database: Database,
    private readonly reports: CaseReportService,
    private readonly views: ViewsService,
    private readonly originals: OriginalsService,
    private readonly keys: SigningKeys,
  ) {}

  @OffLoop()
  async check(scope: CaseScope, version?: number): Promise<ReportCheck> {
    const { parts, flags, cited } = await this.resolve(scope, version);
    return {
      parts,
      flags,
      exhibitCount: cited.length,
      publicKey: this.keys.publicKeys().at(-1)?.publicKey ?? '',
    };
  }

  /** In a zip a citation opens the original beside it. In a lone file it opens the passage under `caseUrl`. */
  @OffLoop()
  async write(scope: CaseScope, format: ReportFormat, caseUrl: string): Promise<Download> {
    const checked = await this.resolve(scope);
    const exhibits = await this.list(scope, checked.cited);
    const linked = exhibits.map((exhibit) => ({
      ...exhibit,
      path: format === 'zip' ? exhibit.path : undefined,
      cites: exhibit.cites.map((cite) => {
        const inCase = `${caseUrl}/documents/${cite.documentId}?at=${encodeURIComponent(cite.fragmentId)}`;
        return { ...cite, link: format === 'zip' ? exhibit.path : exhibit.sha256 && inCase };
      }),
    }));
    const report = composeCaseReport(checked, linked);
    if (format === 'html') return [toHtml(report)].values();
    const word = await writeWord(report);
    if (format === 'docx') return [word].values();
    return this.zip(scope, checked, exhibits, {
      'report.docx': word,
      'report.html': Buffer.from(toHtml(report)),
    });
  }

  private async resolve(
    scope: CaseScope,
    version?: number,
  ): Promise<CheckedReport & { cited: CitedDocument[] }> {
    const { workspaceId, caseId, userId } = scope;
    const { revision, content } = await this.reports.read(scope, version);
    const views = new Map<string, DraftedView>();
    for (const view of content.content.filter(isView))
      if (!views.has(partKey(view))) views.set(partKey(view), await this.views.draft(scope, view));
    return this.database.inWorkspace(workspaceId, async (tx) => {
      const named = await citeFragments(tx, caseId, citedIds(content, views));
      const successors = await citeFragments(
        tx,
        caseId,
        named.flatMap(({ currentId }) => currentId ?? []),
      );
      const citations = new Citations(new Map([...named, ...successors].map((each) => [each.id, each])));
      const parts = numberParts(content, views, citations);
      return {
        caseTitle: (await getCase(tx, caseId)).title,
        author: (await getUser(tx, userId)).name,
        writtenAt: new Date(),
        revision,
        content,
        parts,
        flags: [...citations.flags],
        cited: citations.exhibits,
      };
    });
  }

  private async list(scope: CaseScope, cited: CitedDocument[]): Promise<Listed[]> {
    const { workspaceId, caseId } = scope;
    const ids = cited.map(({ id }) => id);
    const described = await this.database.inWorkspace(workspaceId, async (tx) =>
      describeDocuments(tx, caseId, await findDocuments(tx, caseId, ids)),
    );
    const documents = new Map(described.map((document) => [document.id, document]));
    const exhibits: Listed[] = [];
    for (const { id: documentId, number, cites } of cited) {
      const document = documents.get(documentId);
      const absence = absenceOf(document);
      const name = (document?.status !== 'erased' && document?.names[0]) || 'A missing document';
      const { title, source, date, provenance } = document ?? {};
      const about = [title, source, date?.replace('T', ' '), provenance?.url].filter(Boolean).join(' · ');
      const bytes = absence ? undefined : (await this.originals.read({ ...scope, documentId })).bytes;
      const original = bytes && {
        path: exhibitPath(number, name),
        sha256: hash('sha256', bytes),
        sizeBytes: bytes.length,
      };
      exhibits.push({ documentId, number, name, about, cites, absence, ...original });
    }
    return exhibits;
  }

  private zip(
    scope: CaseScope,
    checked: CheckedReport,
    exhibits: Listed[],
    reports: Record<string, Buffer>,
  ): Download {
    const handed = exhibits.filter((exhibit): exhibit is Required<Listed> => exhibit.path !== undefined);
    const describe = ([path, bytes]: [string, Buffer]): ExhibitList['content']['files'][0] => ({
      path,
      sizeBytes: bytes.length,
      sha256: hash('sha256', bytes),
    });
    const files = [
      ...Object.entries(reports).map(describe),
      ...handed.map(({ path, sizeBytes, sha256 }) => ({ path, sizeBytes, sha256 })),
    ];
    const sums = Buffer.from(files.map(({ path, sha256 }) => `${sha256}  ${path}\n`).join(''));
    const content: ExhibitList['content'] = {
      caseTitle: checked.caseTitle,
      revision: checked.revision,
      exportedBy: checked.author,
      exportedAt: checked.writtenAt.toISOString(),
      flags: checked.flags,
      exhibits: exhibits.map(({ number, name, cites, path, absence }) => ({
        number,
        name,
        citations: cites.map((cite) => cite.number),
        ...(path ? { path } : { absence }),
      })),
      files: [...files, describe(['SHA256SUMS', sums])],
    };
    const list: ExhibitList = {
      format: EXHIBIT_LIST_FORMAT,
      version: 1,
      content,
      signature: this.keys.sign(exhibitListMessage(content)),
      keys: this.keys.publicKeys(),
    };
    return writeZip({
      [EXHIBIT_LIST_NAME]: [JSON.stringify(list, null, 2)],
      SHA256SUMS: [sums],
      ...Object.fromEntries(Object.entries(reports).map(([path, bytes]) => [path, [bytes]])),
      ...Object.fromEntries(handed.map(({ path, documentId }) => [path, this.original(scope, documentId)])),
    });
  }

  /** Read only when the zip comes to it, so that one original is held at a time. */
  private async *original(scope: CaseScope, documentId: string): AsyncGenerator<Uint8Array> {
    yield (await this.originals.read({ ...scope, documentId })).bytes;
  }
}
