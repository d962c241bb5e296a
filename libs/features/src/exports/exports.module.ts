import { Module } from '@nestjs/common';
import { CommonsModule } from '../commons/commons.module';
import { EvidenceModule } from '../evidence/evidence.module';
import { ModelsModule } from '../models/models.module';
import { RunsModule } from '../runs/runs.module';
import { WardenModule } from '../warden/warden.module';
import { ConclusionsService } from './conclusions.service';
import { FindingService } from './finding.service';
import { TablesService } from './tables.service';

const providers = [ConclusionsService, FindingService, TablesService];

@Module({
  imports: [CommonsModule, EvidenceModule, RunsModule, ModelsModule, WardenModule],
  providers,
  exports: providers,
})
export class ExportsModule {}
