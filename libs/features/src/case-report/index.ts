export { CaseReportModule } from './case-report.module';
export { CaseReportService } from './case-report.service';
export { eraseFromReport } from './erase-report';
export { ReportExportService } from './report-export.service';
