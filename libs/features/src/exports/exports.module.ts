import { Module } from '@nestjs/common';
import { CommonsModule } from '../commons/commons.module';
import { EvidenceModule } from '../evidence/evidence.module';
import { RunsModule } from '../runs/runs.module';
import { ConclusionsService } from './conclusions.service';
import { FindingService } from './finding.service';
import { TablesService } from './tables.service';

const providers = [ConclusionsService, FindingService, TablesService];

@Module({ imports: [CommonsModule, EvidenceModule, RunsModule], providers, exports: providers })
export class ExportsModule {}
