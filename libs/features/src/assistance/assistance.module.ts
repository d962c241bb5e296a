import { Global, Module } from '@nestjs/common';
import { AssistanceService } from './assistance.service';

const providers = [AssistanceService];

@Global()
@Module({ providers, exports: providers })
export class AssistanceModule {}
