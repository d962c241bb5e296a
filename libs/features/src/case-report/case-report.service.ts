import { Injectable } from '@nestjs/common';
import {
  EMPTY_REPORT,
  ERASED_TEXT,
  type Page,
  type PageQuery,
  type ReportSave,
  type ReportVersion,
  type StoredReport,
} from '@trails/contracts';
import { Database, type Transaction } from '@trails/database';
import { type CaseScope, found, Refusal, toPage } from '../core';
import { readPeople } from '../directory';
import { documentIdOf, findDocuments } from '../documents';
import { makeOnce } from '../idempotency';
import { CaseFeed, Realtime } from '../live';
import { blankQuotations, quotationsOf } from './erase-report';
import { continuesVersion } from './history';
import { findVersion, pageOfVersions, writeVersion } from './report-version.store';

/** One report for each case. A save names the revision that it replaces, so none can overwrite another unseen. */
@Injectable()
export class CaseReportService {
  constructor(
    private readonly database: Database,
    private readonly feed: CaseFeed,
    private readonly realtime: Realtime,
  ) {}

  async read({ workspaceId, caseId }: CaseScope, number?: number): Promise<StoredReport> {
    const version = await this.database.inWorkspace(workspaceId, (tx) => findVersion(tx, caseId, number));
    if (!version && number === undefined) return { revision: 0, content: EMPTY_REPORT };
    const { revision, content } = found(version, 'version of the report');
    return { revision, content };
  }

  async history({ workspaceId, caseId }: CaseScope, query: PageQuery): Promise<Page<ReportVersion>> {
    return this.database.inWorkspace(workspaceId, async (tx) => {
      const rows = await pageOfVersions(tx, caseId, query);
      const personOf = await readPeople(
        tx,
        rows.flatMap((row) => row.authorIds),
      );
      return toPage(
        rows,
        query,
        ({ number }) => String(number),
        ({ number, authorIds, savedAt }) => ({
          number,
          authors: authorIds.map((id) => personOf(id)),
          savedAt: savedAt.toISOString(),
        }),
      );
    });
  }

  async save(scope: CaseScope, save: ReportSave): Promise<{ revision: number }> {
    await this.database.inCase(scope, (tx) =>
      makeOnce(tx, scope, async () => {
        await this.write(tx, scope, save);
        return [];
      }),
    );
    return { revision: save.replaces + 1 };
  }

  private async write(tx: Transaction, scope: CaseScope, save: ReportSave): Promise<void> {
    const { caseId, userId: authorId } = scope;
    const latest = await findVersion(tx, caseId);
    if (save.replaces !== (latest?.revision ?? 0))
      throw new Refusal(412, 'The report has been changed since you read it. Read it again, and merge.');
    const erased = await this.erasedAmong(tx, caseId, save);
    const content = blankQuotations(save.content, ({ fragmentId }) => erased.has(documentIdOf(fragmentId)));
    // Blanking is a change of its own, which the saver too must fetch.
    const revision = save.replaces + (erased.size > 0 ? 2 : 1);
    const at = new Date();
    const [, previous] = await pageOfVersions(tx, caseId, { limit: 1 });
    if (latest && !save.startsVersion && continuesVersion(latest, previous, { content, authorId, at })) {
      const authorIds = [...new Set([...latest.authorIds, authorId])];
      await writeVersion(tx, { ...latest, revision, content, authorIds, savedAt: at });
    } else {
      const number = (latest?.number ?? 0) + 1;
      await writeVersion(tx, {
        caseId,
        number,
        revision,
        content,
        authorIds: [authorId],
        begunAt: at,
        savedAt: at,
      });
      await this.feed.append(tx, scope, 'report.edited');
    }
    tx.afterCommit(() => this.realtime.toCase(caseId, 'report.saved', { caseId, revision }));
  }

  /** The erased documents whose words a save would bring back, as one from a tab that was offline can. */
  private async erasedAmong(tx: Transaction, caseId: string, { content }: ReportSave): Promise<Set<string>> {
    const quoted = quotationsOf(content)
      .filter(({ text }) => text !== ERASED_TEXT)
      .map(({ fragmentId }) => documentIdOf(fragmentId));
    const documents = await findDocuments(tx, caseId, [...new Set(quoted)]);
    return new Set(documents.filter(({ status }) => status === 'erased').map(({ id }) => id));
  }
}
