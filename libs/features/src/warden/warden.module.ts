import { Global, Module } from '@nestjs/common';
import { CaseMeasuresService } from './case-measures.service';
import { ContributionChecker } from './contribution-checker';
import { ContributorsService } from './contributors.service';
import { Enforcer } from './enforcer';
import { LedgerListService } from './ledger-list.service';
import { MarkWatch } from './mark-watch';
import { Recorder } from './recorder';
import { RecordsService } from './records.service';
import { RowReconciler } from './row-reconciler';
import { Sweeper } from './sweeper';
import { SweepsService } from './sweeps.service';

const providers = [
  CaseMeasuresService,
  ContributionChecker,
  ContributorsService,
  Enforcer,
  LedgerListService,
  MarkWatch,
  Recorder,
  RecordsService,
  RowReconciler,
  Sweeper,
  SweepsService,
];

@Global()
@Module({ providers, exports: providers })
export class WardenModule {}
