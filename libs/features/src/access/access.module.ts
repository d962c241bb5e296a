import { Global, Module } from '@nestjs/common';
import { AccessService } from './access.service';
import { RequestMeter } from './request-meter';

const providers = [AccessService, RequestMeter];

@Global()
@Module({ providers, exports: providers })
export class AccessModule {}
