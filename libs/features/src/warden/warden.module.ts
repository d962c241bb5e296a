import { Module } from '@nestjs/common';
import { EvidenceModule } from '../evidence/evidence.module';
import { LedgerModule } from '../ledger/ledger.module';
import { ContributionChecker } from './contribution-checker';

const providers = [ContributionChecker];

@Module({ imports: [EvidenceModule, LedgerModule], providers, exports: providers })
export class WardenModule {}
