import { Module } from '@nestjs/common';
import { EvidenceModule } from '../evidence/evidence.module';
import { RunsModule } from '../runs/runs.module';
import { AssistanceService } from './assistance.service';
import { LlmAccess } from './llm-access';
import { ModelErasure } from './model-erasure';
import { ModelSettingsService } from './model-settings.service';
import { OnDevice } from './on-device';
import { ResearchAnalyst } from './research-analyst';
import { RunJudge } from './run-judge';

const providers = [
  AssistanceService,
  LlmAccess,
  ModelErasure,
  ModelSettingsService,
  OnDevice,
  ResearchAnalyst,
  RunJudge,
];

@Module({ imports: [EvidenceModule, RunsModule], providers, exports: providers })
export class ModelsModule {}
