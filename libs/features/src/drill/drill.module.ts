import { Global, Module } from '@nestjs/common';
import { DrillGround } from './drill-ground';
import { DrillRunner } from './drill-runner';
import { DrillsService } from './drills.service';

const providers = [DrillGround, DrillRunner, DrillsService];

@Global()
@Module({ providers, exports: providers })
export class DrillModule {}
