import { Module } from '@nestjs/common';
import { AccessService } from './access.service';

const providers = [AccessService];

@Module({ providers, exports: providers })
export class AccessModule {}
