import { Module } from '@nestjs/common';
import { EvidenceModule } from '../evidence/evidence.module';
import { ModelsModule } from '../models/models.module';
import { RunsModule } from '../runs/runs.module';
import { ResearchService } from './research.service';
import { Researcher } from './researcher';

const providers = [Researcher, ResearchService];

@Module({ imports: [EvidenceModule, ModelsModule, RunsModule], providers, exports: providers })
export class ResearchModule {}
