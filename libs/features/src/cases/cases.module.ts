import { Module } from '@nestjs/common';
import { EvidenceModule } from '../evidence/evidence.module';
import { CaseFilesService } from './case-files.service';
import { CaseLifecycleService } from './case-lifecycle.service';
import { CaseMembersService } from './case-members.service';
import { CasesService } from './cases.service';
import { HypothesesService } from './hypotheses.service';

const providers = [
  CaseFilesService,
  CaseLifecycleService,
  CaseMembersService,
  CasesService,
  HypothesesService,
];

@Module({ imports: [EvidenceModule], providers, exports: providers })
export class CasesModule {}
