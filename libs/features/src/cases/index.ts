export { CaseFilesService } from './case-files.service';
export { CaseLifecycleService } from './case-lifecycle.service';
export { CaseMembersService } from './case-members.service';
export { CasesModule } from './cases.module';
export { CasesService } from './cases.service';
