import { Injectable } from '@nestjs/common';
import type { Activity, ActivityQuery, Page } from '@trails/contracts';
import { Database, type Rows } from '@trails/database';
import { type CaseScope, toPage } from '../core';
import { readPeople } from '../directory';
import { pageOfCaseEvents } from '../live';

function personConcerned({ type, subjectId }: Rows.CaseEvent): string | null {
  return type.startsWith('member.') ? subjectId : null;
}

@Injectable()
export class ActivityService {
  constructor(private readonly database: Database) {}

  async list({ workspaceId, caseId }: CaseScope, query: ActivityQuery): Promise<Page<Activity>> {
    return this.database.inWorkspace(workspaceId, async (tx) => {
      const rows = await pageOfCaseEvents(tx, caseId, query);
      const personOf = await readPeople(
        tx,
        rows.flatMap((row) => [row.actorId, personConcerned(row)]),
      );
      const nameOf = (id: string | null): string | null => id && personOf(id).name;
      return toPage(
        rows,
        query,
        (row) => row.sequence,
        (row) => ({
          caseId,
          sequence: row.sequence,
          type: row.type,
          subjectId: row.subjectId,
          actorId: row.actorId,
          createdAt: row.createdAt.toISOString(),
          actorName: nameOf(row.actorId),
          subjectName: nameOf(personConcerned(row)),
        }),
      );
    });
  }
}
