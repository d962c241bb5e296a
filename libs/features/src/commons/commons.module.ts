import { Global, Module } from '@nestjs/common';
import { BundlesService } from './bundles.service';
import { ColdRuns } from './cold-runs';
import { CommonsStore } from './commons-store';
import { CommonsService } from './commons.service';
import { DisputesService } from './disputes.service';
import { MarksService } from './marks.service';
import { RunCommonsService } from './run-commons.service';
import { RunWarmer } from './run-warmer';
import { SubmissionsService } from './submissions.service';
import { TwinMaker } from './twin-maker';

const providers = [
  BundlesService,
  ColdRuns,
  CommonsService,
  CommonsStore,
  DisputesService,
  MarksService,
  RunCommonsService,
  RunWarmer,
  SubmissionsService,
  TwinMaker,
];

@Global()
@Module({ providers, exports: providers })
export class CommonsModule {}
