import { Injectable } from '@nestjs/common';
import type { Activity, ActivityQuery, Page } from '@trails/contracts';
import { Database, type Rows } from '@trails/database';
import { readPeople } from '../accounts/read-people';
import { numberCursor, toPage } from '../platform/paging';
import type { CaseScope } from '../platform/scope';

function personConcerned({ type, subjectId }: Rows.CaseEvent): string | null {
  return type.startsWith('member.') ? subjectId : null;
}

@Injectable()
export class ActivityService {
  constructor(private readonly database: Database) {}

  async list({ workspaceId, caseId }: CaseScope, query: ActivityQuery): Promise<Page<Activity>> {
    const cursor = numberCursor(query);
    const isForward = query.after !== undefined;
    return this.database.inWorkspace(workspaceId, async (tenant) => {
      const rows = await tenant.db.caseEvent.findMany({
        where: { caseId, sequence: isForward ? { gt: cursor ?? query.after } : { lt: cursor } },
        orderBy: { sequence: isForward ? 'asc' : 'desc' },
        take: query.limit + 1,
      });
      const personOf = await readPeople(
        tenant,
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
