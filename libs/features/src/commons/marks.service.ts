import { Injectable } from '@nestjs/common';
import {
  aspectOf,
  type CaseMark,
  type MarkContribution,
  type Page,
  type PageQuery,
  type SetMark,
} from '@trails/contracts';
import { Database, type Transaction } from '@trails/database';
import { type CaseGraph, DERIVED_LINK_TYPES, parseLinkId, typeInId } from '@trails/graph';
import { dateOfDay, markContribution, type StandingMark, standingMarks } from '@trails/ledger';
import { type CaseScope, pageOfList, Refusal } from '../core';
import { readPeople } from '../directory';
import { currentIdOf, readFollower } from '../documents';
import { GraphStore } from '../graphs';
import { readRewordings } from '../hypotheses';
import { Ledger, LedgerBrokenError } from '../ledger';
import { CaseFeed } from '../live';
import { OffLoop } from '../off-loop';
import { hypothesisTopic } from './hypothesis-topic';
import { insertMark } from './mark.store';
import { ensureSalt } from './salt.store';

export type MarkFilter = Partial<Pick<MarkContribution, 'hypothesisId' | 'targetId' | 'contributorId'>>;

@Injectable()
export class MarksService {
  constructor(
    private readonly database: Database,
    private readonly graphs: GraphStore,
    private readonly ledger: Ledger,
    private readonly feed: CaseFeed,
  ) {}

  /** Setting the mark that already stands adds nothing to the ledger, unless it confirms an outdated one. */
  @OffLoop()
  async set(scope: CaseScope, asked: SetMark): Promise<void> {
    const { caseId, userId } = scope;
    const { hypothesisId, label } = asked;
    const graph = await this.graphs.current(scope);
    await this.database.inCase(scope, async (tx) => {
      const topic = await hypothesisTopic(
        tx,
        { caseId, salt: await ensureSalt(tx, caseId) },
        graph,
        hypothesisId,
      );

      if (!(await this.ledger.read(tx, caseId))) throw new LedgerBrokenError();
      const targetId = await currentIdOf(tx, caseId, asked.targetId);
      const own = await this.current(tx, caseId, { hypothesisId, targetId, contributorId: userId });
      const aspect = label ? aspectOf(label) : asked.aspect;
      const beside = own.find((mark) => aspect && aspectOf(mark.label) !== aspect);
      const replaced = own.find((mark) => mark !== beside);
      if (label ? replaced?.label === label && !replaced.outdated : !replaced) return;
      if (label !== null && !holds(graph, { ...asked, targetId })) {
        throw new Refusal(422, `This case has no ${asked.target} "${targetId}".`);
      }
      const target = own.at(0)?.target ?? asked.target;
      const data = { caseId, authorId: userId, hypothesisId, target, targetId, label, topic };
      const mark = await insertMark(tx, { ...data, beside: beside?.label });

      await this.ledger.contribute(tx, caseId, [markContribution(mark)]);
      await this.feed.append(tx, scope, label ? 'mark.set' : 'mark.undone', hypothesisId);
    });
  }

  @OffLoop()
  async list({ workspaceId, caseId }: CaseScope, query: PageQuery & MarkFilter): Promise<Page<CaseMark>> {
    const marks = await this.database.inWorkspace(workspaceId, (tx) => this.current(tx, caseId, query));
    return pageOfList(marks, query);
  }

  /** The marks that have been neither taken back nor reverted. */
  async current(tx: Transaction, caseId: string, filter: MarkFilter = {}): Promise<CaseMark[]> {
    const marks = await this.standing(tx, caseId, filter);
    const person = await readPeople(
      tx,
      marks.map(({ contributorId }) => contributorId),
    );
    const isOutdated = await readRewordings(tx, caseId);
    return marks.map(({ id, hypothesisId, target, targetId, label, contributorId, day }) => ({
      id,
      hypothesisId,
      target,
      targetId,
      label,
      author: person(contributorId),
      day: dateOfDay(day),
      ...(isOutdated({ id, hypothesisId }) && { outdated: true }),
    }));
  }

  /** Read from the chain, so that a row forged in storage never shows as somebody's judgement. */
  private async standing(tx: Transaction, caseId: string, filter: MarkFilter): Promise<StandingMark[]> {
    const state = await this.ledger.read(tx, caseId);
    const standings = filter.hypothesisId ? state?.marksUnder(filter.hypothesisId) : state?.contributions();
    const marks = [...(standings ?? [])].flatMap(({ contribution, status }) =>
      contribution.kind === 'mark' && (status === 'counted' || status === 'pending') ? contribution : [],
    );
    const follow = await readFollower(
      tx,
      caseId,
      [filter, ...marks].flatMap(({ targetId }) => targetId ?? []),
    );
    const wanted = { ...filter, targetId: filter.targetId && follow(filter.targetId) };
    const keys = ['contributorId', 'hypothesisId', 'targetId'] as const;
    return standingMarks(
      marks
        .map((stored) => ({ ...stored, targetId: follow(stored.targetId) }))
        .filter((mark) => keys.every((key) => (wanted[key] ?? mark[key]) === mark[key])),
    );
  }
}

function holds(graph: CaseGraph, { target, targetId }: SetMark): boolean {
  if (target === 'fragment') return graph.indexOf(targetId) >= 0;
  const ends = parseLinkId(targetId);
  if (!ends || ends.from > ends.to) return false;
  const [from, to] = [graph.indexOf(ends.from), graph.indexOf(ends.to)];
  if (from < 0 || to < 0) return false;
  // Uploads change which derived links are a fragment's strongest, and an old run's must stay markable.
  const typesAt = (end: number): string[] => graph.edges(end).map(({ type }) => typeInId(type));
  return [...DERIVED_LINK_TYPES, ...typesAt(from), ...typesAt(to)].includes(ends.type);
}
