import { Global, Module } from '@nestjs/common';
import { CaseFilesService } from './case-files.service';
import { CaseLifecycleService } from './case-lifecycle.service';
import { CaseMembersService } from './case-members.service';
import { CasesService } from './cases.service';

const providers = [CaseFilesService, CaseLifecycleService, CaseMembersService, CasesService];

@Global()
@Module({ providers, exports: providers })
export class CasesModule {}
