import { type DynamicModule, Module } from '@nestjs/common';
import type { ServerConfig } from '@trails/contracts';
import { AccessModule } from './access';
import { AccountsModule } from './accounts';
import { AssistanceModule } from './assistance';
import { AuditModule } from './audit';
import { CasebookModule } from './casebook';
import { CaseReportModule } from './case-report';
import { CasesModule } from './cases';
import { ChartsModule } from './charts';
import { ChronologyModule } from './chronology';
import { CommonsModule } from './commons';
import { ConversationsModule } from './conversations';
import { CoreModule } from './core';
import { DocumentsModule } from './documents';
import { DrillModule } from './drill';
import { EntitiesModule } from './entities';
import { ErasureModule } from './erasure';
import { ExportsModule } from './exports';
import { FilesModule } from './files';
import { GraphsModule } from './graphs';
import { HypothesesModule } from './hypotheses';
import { IntakeModule } from './intake';
import { JobsModule } from './jobs';
import { LedgerModule } from './ledger';
import { LiveModule } from './live';
import { ModelsModule } from './models';
import { NoticesModule } from './notices';
import { OffLoopModule } from './off-loop';
import { ResearchModule } from './research';
import { RunsModule } from './runs';
import { SearchModule } from './search';
import { SigningModule } from './signing';
import { TablesModule } from './tables';
import { TeamworkModule } from './teamwork';
import { WalksModule } from './walks';
import { WardenModule } from './warden';
import { WorkbenchModule } from './workbench';

const features = [
  AccessModule,
  AccountsModule,
  AssistanceModule,
  AuditModule,
  CasebookModule,
  CaseReportModule,
  CasesModule,
  ChartsModule,
  ChronologyModule,
  CommonsModule,
  ConversationsModule,
  DocumentsModule,
  DrillModule,
  EntitiesModule,
  ErasureModule,
  ExportsModule,
  FilesModule,
  GraphsModule,
  HypothesesModule,
  IntakeModule,
  JobsModule,
  LedgerModule,
  LiveModule,
  ModelsModule,
  NoticesModule,
  OffLoopModule,
  ResearchModule,
  RunsModule,
  SearchModule,
  SigningModule,
  TablesModule,
  TeamworkModule,
  WalksModule,
  WardenModule,
  WorkbenchModule,
];

/** Every feature, for the API and the worker alike. What a feature may use of another is that one's `index.ts`. */
@Module({ imports: features })
export class FeaturesModule {
  static register(config: ServerConfig): DynamicModule {
    return { module: FeaturesModule, imports: [CoreModule.register(config)] };
  }
}
