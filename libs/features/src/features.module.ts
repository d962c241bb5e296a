import { type DynamicModule, Module } from '@nestjs/common';
import type { ServerConfig } from '@trails/contracts';
import { AccessModule } from './access/access.module';
import { AccountsModule } from './accounts/accounts.module';
import { AuditModule } from './audit/audit.module';
import { CasesModule } from './cases/cases.module';
import { CommonsModule } from './commons/commons.module';
import { DrillModule } from './drill/drill.module';
import { EvidenceModule } from './evidence/evidence.module';
import { ExportsModule } from './exports/exports.module';
import { FilesModule } from './files/files.module';
import { LedgerModule } from './ledger/ledger.module';
import { ModelsModule } from './models/models.module';
import { PlatformModule } from './platform/platform.module';
import { ResearchModule } from './research/research.module';
import { RunsModule } from './runs/runs.module';
import { TeamworkModule } from './teamwork/teamwork.module';
import { WardenModule } from './warden/warden.module';
import { WorkbenchModule } from './workbench/workbench.module';

const features = [
  AccessModule,
  AccountsModule,
  AuditModule,
  CasesModule,
  CommonsModule,
  DrillModule,
  EvidenceModule,
  ExportsModule,
  FilesModule,
  LedgerModule,
  ModelsModule,
  ResearchModule,
  RunsModule,
  TeamworkModule,
  WorkbenchModule,
  WardenModule,
];

/** Every feature, for the API and the worker alike. */
@Module({ imports: features, exports: features })
export class FeaturesModule {
  static register(config: ServerConfig): DynamicModule {
    return { module: FeaturesModule, imports: [PlatformModule.register(config)] };
  }
}
