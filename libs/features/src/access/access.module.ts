import { Module } from '@nestjs/common';
import { AccessService } from './access.service';
import { RequestMeter } from './request-meter';

const providers = [AccessService, RequestMeter];

@Module({ providers, exports: providers })
export class AccessModule {}
