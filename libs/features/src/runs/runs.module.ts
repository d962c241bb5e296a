import { Global, Module } from '@nestjs/common';
import { RunControlService } from './run-control.service';
import { RunsService } from './runs.service';

const providers = [RunControlService, RunsService];

@Global()
@Module({ providers, exports: providers })
export class RunsModule {}
