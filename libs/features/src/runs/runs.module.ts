import { Module } from '@nestjs/common';
import { CasesModule } from '../cases/cases.module';
import { CommonsModule } from '../commons/commons.module';
import { EvidenceModule } from '../evidence/evidence.module';
import { RunAdvancer } from './run-advancer';
import { RunControlService } from './run-control.service';
import { RunsService } from './runs.service';

const providers = [RunAdvancer, RunControlService, RunsService];

@Module({ imports: [CasesModule, CommonsModule, EvidenceModule], providers, exports: providers })
export class RunsModule {}
