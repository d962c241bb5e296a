import { Injectable } from '@nestjs/common';
import { type CaseMark, type Dispute, isDisputed, type Page, type PageQuery } from '@trails/contracts';
import { Database } from '@trails/database';
import { documentIdsOf } from '@trails/graph';
import { type CaseScope, pageOfList } from '../core';
import { absentDocuments, citeFragments } from '../documents';
import { listHypotheses } from '../hypotheses';
import { OffLoop } from '../off-loop';
import { MarksService } from './marks.service';

const endsOf = (targetId: string): string[] => targetId.split('~', 2);

function disputesAmong(marks: CaseMark[]): (CaseMark & { marks: CaseMark[] })[] {
  const groups = new Map<string, CaseMark[]>();
  for (const mark of marks) {
    const key = `${mark.hypothesisId} ${mark.targetId}`;
    groups.set(key, [...(groups.get(key) ?? []), mark]);
  }
  return [...groups.values()].filter(isDisputed).map((group) => ({ ...group[0], marks: group }));
}

/** Lists where a team's marks oppose each other. Marks on withdrawn or erased evidence count for nothing. */
@Injectable()
export class DisputesService {
  constructor(
    private readonly database: Database,
    private readonly marks: MarksService,
  ) {}

  @OffLoop()
  async list({ workspaceId, caseId }: CaseScope, query: PageQuery): Promise<Page<Dispute>> {
    return this.database.inWorkspace(workspaceId, async (tx) => {
      const absent = await absentDocuments(tx, caseId);
      const disputes = disputesAmong(await this.marks.current(tx, caseId)).filter(
        ({ targetId }) => !documentIdsOf(targetId).some((id) => absent.has(id)),
      );
      const { items, nextCursor } = pageOfList(disputes, query);
      const fragments = await citeFragments(
        tx,
        caseId,
        items.flatMap(({ targetId }) => endsOf(targetId)),
      );
      const hypotheses = await listHypotheses(
        tx,
        caseId,
        items.map(({ hypothesisId }) => hypothesisId),
      );
      const texts = new Map(hypotheses.map(({ id, text }) => [id, text]));
      return {
        nextCursor,
        items: items.map(({ id, hypothesisId, target, targetId, marks }) => ({
          id,
          hypothesis: { id: hypothesisId, text: texts.get(hypothesisId) ?? '' },
          target,
          targetId,
          fragments: fragments.filter((fragment) => endsOf(targetId).includes(fragment.id)),
          marks,
        })),
      };
    });
  }
}
