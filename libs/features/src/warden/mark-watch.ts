import { Injectable } from '@nestjs/common';
import type { MarkContribution, NoticeKind } from '@trails/contracts';
import { Database, type Transaction } from '@trails/database';
import { CommonsStore, countMarksSince } from '../commons';
import type { CaseKey } from '../core';
import { announce } from '../notices';

/** More marks than anybody reads passages. */
const FLOODS = [
  { marks: 100, minutes: 10, words: 'ten minutes' },
  { marks: 500, minutes: 24 * 60, words: 'a day' },
];
/** A disagreement may stand for long, and is reported once in so many days. */
const DISSENT_DAYS = 7;

/** A mark that is backed may still be hostile. This tells admins and reviewers, and leaves the judgement to them. */
@Injectable()
export class MarkWatch {
  constructor(
    private readonly database: Database,
    private readonly store: CommonsStore,
  ) {}

  /** Call once the marks count. */
  async look({ workspaceId, caseId }: CaseKey, marks: MarkContribution[]): Promise<void> {
    for (const { contributorId, topic, day } of marks) {
      await this.database.inWorkspace(workspaceId, async (tx) => {
        const tell = (kind: NoticeKind, personId: string, period: number, text: string): Promise<boolean> =>
          announce(tx, {
            key: `${kind} ${caseId} ${personId} ${period}`,
            kind,
            text,
            aboutPersonId: personId,
            aboutCaseId: caseId,
          });
        const flood = await describeFlood(tx, caseId, contributorId);
        if (flood) await tell('marks-flood', contributorId, day, flood);
        const opened = await this.store.open(tx, caseId);
        const text = "One person's marks on a question stand alone against the others'.";
        for (const personId of opened?.commons.dissenters(topic, opened.moment) ?? [])
          await tell('marks-dissent', personId, Math.floor(day / DISSENT_DAYS), text);
      });
    }
  }
}

async function describeFlood(tx: Transaction, caseId: string, personId: string): Promise<string | undefined> {
  for (const { marks, minutes, words } of FLOODS) {
    const count = await countMarksSince(tx, caseId, personId, new Date(Date.now() - minutes * 60_000));
    if (count >= marks) return `One person has set ${marks} marks or more in a case within ${words}.`;
  }
  return undefined;
}
