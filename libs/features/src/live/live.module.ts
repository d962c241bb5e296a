import { Global, Module } from '@nestjs/common';
import { CaseFeed } from './case-feed';
import { Realtime } from './realtime';

const providers = [CaseFeed, Realtime];

@Global()
@Module({ providers, exports: providers })
export class LiveModule {}
