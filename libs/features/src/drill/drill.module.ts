import { Module } from '@nestjs/common';
import { AccountsModule } from '../accounts/accounts.module';
import { EvidenceModule } from '../evidence/evidence.module';
import { LedgerModule } from '../ledger/ledger.module';
import { DrillGround } from './drill-ground';
import { DrillRunner } from './drill-runner';
import { DrillsService } from './drills.service';

const providers = [DrillGround, DrillRunner, DrillsService];

@Module({ imports: [AccountsModule, EvidenceModule, LedgerModule], providers, exports: providers })
export class DrillModule {}
