import { Controller } from '@nestjs/common';
import { CaseReportService, ReportExportService } from '@trails/features/case-report';
import { Site } from '../auth/site';
import { attachment } from '../http/attachment';
import { type Call, Checked, type Reply, Route } from '../http/route';

@Controller()
export class ReportController {
  constructor(
    private readonly reports: CaseReportService,
    private readonly exports: ReportExportService,
    private readonly site: Site,
  ) {}

  @Route('getReport')
  async getReport(@Checked() { scope, query }: Call<'getReport'>): Reply<'getReport'> {
    return this.reports.read(scope, query.version);
  }

  @Route('saveReport')
  async saveReport(@Checked() { scope, body }: Call<'saveReport'>): Reply<'saveReport'> {
    return this.reports.save(scope, body);
  }

  @Route('listReportVersions')
  async listReportVersions(
    @Checked() { scope, query }: Call<'listReportVersions'>,
  ): Reply<'listReportVersions'> {
    return this.reports.history(scope, query);
  }

  @Route('checkReport')
  async checkReport(@Checked() { scope, query }: Call<'checkReport'>): Reply<'checkReport'> {
    return this.exports.check(scope, query.version);
  }

  @Route('exportReport')
  async exportReport(@Checked() { scope, query, request }: Call<'exportReport'>): Reply<'exportReport'> {
    const caseUrl = this.site.urlOf(request, `/w/${scope.workspaceId}/cases/${scope.caseId}`);
    const file = await this.exports.write(scope, query.format, caseUrl);
    return attachment(`report.${query.format}`, 'application/octet-stream', file);
  }
}
