import { Global, Module } from '@nestjs/common';
import { Outbox } from './outbox';
import { Queues } from './queues';

const providers = [Outbox, Queues];

@Global()
@Module({ providers, exports: providers })
export class JobsModule {}
