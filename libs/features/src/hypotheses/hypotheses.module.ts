import { Global, Module } from '@nestjs/common';
import { HypothesesService } from './hypotheses.service';

const providers = [HypothesesService];

@Global()
@Module({ providers, exports: providers })
export class HypothesesModule {}
