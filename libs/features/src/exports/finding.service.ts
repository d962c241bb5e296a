import { Injectable } from '@nestjs/common';
import { contraryTo, type FindingRequest, offeredCorridors } from '@trails/contracts';
import { Database } from '@trails/database';
import { AssistanceService } from '../assistance';
import { BundlesService, MarksService } from '../commons';
import { found, Refusal } from '../core';
import { getCase, getUser } from '../directory';
import { citeFragments } from '../documents';
import { OffLoop } from '../off-loop';
import { type RunScope, RunsService } from '../runs';
import { CaseMeasuresService } from '../warden';
import { ConclusionsService } from './conclusions.service';
import { composeReport } from './report/compose-report';
import type { Finding } from './report/finding';
import { readPicture } from './report/read-picture';
import { toHtml } from './report/to-html';
import { writeWord } from './report/write-word';
import { writeZip } from './zip';

/** A run as something that can be handed in. */
@Injectable()
export class FindingService {
  constructor(
    private readonly database: Database,
    private readonly runs: RunsService,
    private readonly conclusions: ConclusionsService,
    private readonly bundles: BundlesService,
    private readonly marks: MarksService,
    private readonly models: AssistanceService,
    private readonly measures: CaseMeasuresService,
  ) {}

  @OffLoop()
  async write(
    scope: RunScope,
    request: FindingRequest,
  ): Promise<Iterable<string | Buffer> | AsyncIterable<Uint8Array>> {
    const finding = await this.gather(scope, request.rank);
    const picture = request.mapPicture ? readPicture(request.mapPicture) : undefined;
    const report = composeReport({ ...finding, picture });
    if (request.format === 'html') return [toHtml(report)].values();
    const word = await writeWord(report);
    if (request.format === 'docx') return [word].values();
    const bundle = await this.bundles.bundle(scope);
    return writeZip({ 'finding.docx': [word], 'finding.html': [toHtml(report)], 'run.bundle.jsonl': bundle });
  }

  async gather(scope: RunScope, rank: number): Promise<Finding> {
    const run = await this.runs.read(scope);
    const { result } = run;
    if (run.status !== 'finished' || !result) throw new Refusal(409, 'Only a finished run can be reported.');
    // That the evidence does not answer is a finding too.
    const corridor =
      result.answer?.status === 'not-found'
        ? undefined
        : found(offeredCorridors(result).at(rank - 1), 'corridor');
    const stored = await this.database.inWorkspace(scope.workspaceId, async (tx) => ({
      caseTitle: (await getCase(tx, scope.caseId)).title,
      author: (await getUser(tx, scope.userId)).name,
      marks: await this.marks.current(tx, scope.caseId, { hypothesisId: run.hypothesisId }),
    }));
    const uncited = contraryTo(result, stored.marks)
      .map(({ fragmentId }) => fragmentId)
      .filter((id) => !run.fragments.some((fragment) => fragment.id === id));
    const marked = await this.database.inWorkspace(scope.workspaceId, (tx) =>
      citeFragments(tx, scope.caseId, uncited),
    );
    return {
      ...stored,
      writtenAt: new Date(),
      conclusion: await this.conclusions.read(scope),
      judgements: await this.models.judgements(scope),
      revertedContributors: (await this.measures.revertedSources(scope)).contributors,
      run: { ...run, fragments: [...run.fragments, ...marked] },
      result,
      corridor,
      rank,
    };
  }
}
