import { Controller } from '@nestjs/common';
import { ConclusionsService, FindingService, TablesService } from '@trails/features/exports';
import { attachment } from '../http/attachment';
import { type Call, Checked, type Reply, Route } from '../http/route';

@Controller()
export class ExportsController {
  constructor(
    private readonly conclusions: ConclusionsService,
    private readonly findings: FindingService,
    private readonly tables: TablesService,
  ) {}

  @Route('listConcludedRuns')
  async listConcludedRuns(@Checked() { scope }: Call<'listConcludedRuns'>): Reply<'listConcludedRuns'> {
    return { runIds: await this.conclusions.concludedRunIds(scope) };
  }

  @Route('getConclusion')
  async getConclusion(@Checked() { scope }: Call<'getConclusion'>): Reply<'getConclusion'> {
    return { text: await this.conclusions.read(scope) };
  }

  @Route('saveConclusion')
  async saveConclusion(@Checked() { scope, body }: Call<'saveConclusion'>): Reply<'saveConclusion'> {
    await this.conclusions.save(scope, body.text, body.replaces);
  }

  @Route('exportFinding')
  async exportFinding(@Checked() { scope, body }: Call<'exportFinding'>): Reply<'exportFinding'> {
    return attachment(
      `finding.${body.format}`,
      'application/octet-stream',
      await this.findings.write(scope, body),
    );
  }

  @Route('exportGraph')
  async exportGraph(@Checked() { scope }: Call<'exportGraph'>): Reply<'exportGraph'> {
    return attachment('graph.graphml', 'application/graphml+xml', await this.tables.graphml(scope));
  }

  @Route('exportTable')
  async exportTable(@Checked() { scope }: Call<'exportTable'>): Reply<'exportTable'> {
    return attachment(`${scope.table}.csv`, 'text/csv', await this.tables.csv(scope, scope.table));
  }
}
