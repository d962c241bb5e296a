import { Module } from '@nestjs/common';
import { AccountsModule } from '../accounts/accounts.module';
import { EvidenceModule } from '../evidence/evidence.module';
import { LedgerModule } from '../ledger/ledger.module';
import { CaseMeasuresService } from './case-measures.service';
import { ContributionChecker } from './contribution-checker';
import { ContributorsService } from './contributors.service';
import { Enforcer } from './enforcer';
import { InboxService } from './inbox.service';
import { LedgerListService } from './ledger-list.service';
import { OverdueErasures } from './overdue-erasures';
import { RecordStore } from './record-store';
import { RecordsService } from './records.service';
import { RowReconciler } from './row-reconciler';
import { Sweeper } from './sweeper';
import { SweepsService } from './sweeps.service';
import { WebhookService } from './webhook.service';

const providers = [
  CaseMeasuresService,
  ContributionChecker,
  ContributorsService,
  Enforcer,
  InboxService,
  LedgerListService,
  OverdueErasures,
  RecordsService,
  RecordStore,
  RowReconciler,
  Sweeper,
  SweepsService,
  WebhookService,
];

@Module({ imports: [AccountsModule, EvidenceModule, LedgerModule], providers, exports: providers })
export class WardenModule {}
