import { Global, Module } from '@nestjs/common';
import { RunAdvancer } from './run-advancer';
import { RunJudge } from './run-judge';

const providers = [RunAdvancer, RunJudge];

@Global()
@Module({ providers, exports: providers })
export class WalksModule {}
