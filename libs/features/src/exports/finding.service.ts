import { Injectable } from '@nestjs/common';
import type { FindingRequest } from '@trails/contracts';
import { Database } from '@trails/database';
import { BundlesService } from '../commons/bundles.service';
import { found, Refusal } from '../platform/refusal';
import type { RunScope } from '../runs/run-rows';
import { RunsService } from '../runs/runs.service';
import { ConclusionsService } from './conclusions.service';
import type { Report } from './report/blocks';
import { composeReport } from './report/compose-report';
import { readPicture } from './report/read-picture';
import { toHtml } from './report/to-html';
import { writeZip } from './zip';

/** A run as something that can be handed in. */
@Injectable()
export class FindingService {
  constructor(
    private readonly database: Database,
    private readonly runs: RunsService,
    private readonly conclusions: ConclusionsService,
    private readonly bundles: BundlesService,
  ) {}

  async write(
    scope: RunScope,
    request: FindingRequest,
  ): Promise<Iterable<string | Buffer> | AsyncIterable<Uint8Array>> {
    const report = await this.compose(scope, request);
    if (request.format === 'html') return [toHtml(report)];
    const word = await (await import('./report/to-word')).toWord(report);
    if (request.format === 'docx') return [word];
    const bundle = await this.bundles.bundle(scope);
    return writeZip({ 'finding.docx': [word], 'finding.html': [toHtml(report)], 'run.bundle.jsonl': bundle });
  }

  private async compose(scope: RunScope, { rank, mapPicture }: FindingRequest): Promise<Report> {
    const run = await this.runs.read(scope);
    const { result } = run;
    if (run.status !== 'finished' || !result) throw new Refusal(409, 'Only a finished run can be reported.');
    const corridor = found(result.corridors.at(rank - 1), 'corridor');
    const names = await this.database.inWorkspace(scope.workspaceId, async ({ db }) => ({
      caseTitle: (await db.case.findUniqueOrThrow({ where: { id: scope.caseId } })).title,
      author: (await db.user.findUniqueOrThrow({ where: { id: scope.userId } })).name,
    }));
    const conclusion = await this.conclusions.read(scope);
    const picture = mapPicture ? readPicture(mapPicture) : undefined;
    return composeReport(
      { ...names, writtenAt: new Date(), conclusion, run, result, rank, picture },
      corridor,
    );
  }
}
