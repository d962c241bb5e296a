import { Global, Module } from '@nestjs/common';
import { CaseReportService } from './case-report.service';
import { ReportExportService } from './report-export.service';
import { ViewsService } from './views.service';

const providers = [CaseReportService, ReportExportService, ViewsService];

@Global()
@Module({ providers, exports: providers })
export class CaseReportModule {}
