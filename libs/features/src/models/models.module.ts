import { Global, Module } from '@nestjs/common';
import { LlmAccess } from './llm-access';
import { ModelSettingsService } from './model-settings.service';
import { OnDevice } from './on-device';
import { ResearchAnalyst } from './research-analyst';

const providers = [LlmAccess, ModelSettingsService, OnDevice, ResearchAnalyst];

@Global()
@Module({ providers, exports: providers })
export class ModelsModule {}
