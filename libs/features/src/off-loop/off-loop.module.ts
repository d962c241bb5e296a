import { Global, Module } from '@nestjs/common';
import { Loop } from './loop';

const providers = [Loop];

@Global()
@Module({ providers, exports: providers })
export class OffLoopModule {}
