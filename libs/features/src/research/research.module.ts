import { Global, Module } from '@nestjs/common';
import { ResearchService } from './research.service';
import { Researcher } from './researcher';

const providers = [ResearchService, Researcher];

@Global()
@Module({ providers, exports: providers })
export class ResearchModule {}
