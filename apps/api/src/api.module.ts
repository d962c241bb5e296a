import { type DynamicModule, Module } from '@nestjs/common';
import { APP_FILTER, APP_GUARD, APP_INTERCEPTOR } from '@nestjs/core';
import type { ServerConfig } from '@trails/contracts';
import { FeaturesModule } from '@trails/features/features.module';
import { Watchdog } from '@trails/features/warden';
import { AccessGuard } from './auth/access.guard';
import { Authenticator } from './auth/authenticator';
import { SessionCookie } from './auth/session-cookie';
import { SingleSignOn } from './auth/single-sign-on';
import { Site } from './auth/site';
import { AccountsController } from './controllers/accounts.controller';
import { ApiTokensController } from './controllers/api-tokens.controller';
import { AuditController } from './controllers/audit.controller';
import { CasebookController } from './controllers/casebook.controller';
import { CasesController } from './controllers/cases.controller';
import { ChartsController } from './controllers/charts.controller';
import { ChronologyController } from './controllers/chronology.controller';
import { CommonsController } from './controllers/commons.controller';
import { ConversationsController } from './controllers/conversations.controller';
import { DrillsController } from './controllers/drills.controller';
import { EntitiesController } from './controllers/entities.controller';
import { EvidenceChangesController } from './controllers/evidence-changes.controller';
import { EvidenceController } from './controllers/evidence.controller';
import { ExportsController } from './controllers/exports.controller';
import { GridsController } from './controllers/grids.controller';
import { ModelsController } from './controllers/models.controller';
import { PeopleController } from './controllers/people.controller';
import { ReportController } from './controllers/report.controller';
import { ResearchController } from './controllers/research.controller';
import { RunsController } from './controllers/runs.controller';
import { SearchController } from './controllers/search.controller';
import { SessionsController } from './controllers/sessions.controller';
import { SystemController } from './controllers/system.controller';
import { TeamworkController } from './controllers/teamwork.controller';
import { WardenActionsController } from './controllers/warden-actions.controller';
import { WardenConsoleController } from './controllers/warden-console.controller';
import { WorkbenchController } from './controllers/workbench.controller';
import { WorkspacesController } from './controllers/workspaces.controller';
import { AuditInterceptor } from './http/audit.interceptor';
import { InputInterceptor } from './http/input.interceptor';
import { ProblemFilter } from './http/problem';
import { CasebookTools } from './mcp/casebook-tools';
import { ChartTools } from './mcp/chart-tools';
import { SearchTools } from './mcp/search-tools';
import { McpTools } from './mcp/mcp-tools';
import { HypothesesController } from './controllers/hypotheses.controller';
import { McpController } from './mcp/mcp.controller';
import { TimeTools } from './mcp/time-tools';
import { CasesGateway } from './sockets/cases.gateway';
import { Seats } from './sockets/seats';
import { SocketGate } from './sockets/socket-gate';

export const controllers = [
  AccountsController,
  ApiTokensController,
  AuditController,
  CasebookController,
  CasesController,
  HypothesesController,
  ChartsController,
  ChronologyController,
  CommonsController,
  ConversationsController,
  DrillsController,
  EvidenceChangesController,
  EntitiesController,
  EvidenceController,
  ModelsController,
  PeopleController,
  ExportsController,
  ReportController,
  McpController,
  ResearchController,
  RunsController,
  SearchController,
  GridsController,
  SessionsController,
  SystemController,
  TeamworkController,
  WorkspacesController,
  WorkbenchController,
  WardenActionsController,
  WardenConsoleController,
];

@Module({
  controllers,
  providers: [
    Authenticator,
    CasebookTools,
    ChartTools,
    SearchTools,
    McpTools,
    TimeTools,
    SessionCookie,
    SingleSignOn,
    Site,
    SocketGate,
    Seats,
    CasesGateway,
    Watchdog,
    { provide: APP_GUARD, useClass: AccessGuard },
    { provide: APP_INTERCEPTOR, useClass: InputInterceptor },
    { provide: APP_INTERCEPTOR, useClass: AuditInterceptor },
    { provide: APP_FILTER, useClass: ProblemFilter },
  ],
})
export class ApiModule {
  static register(config: ServerConfig): DynamicModule {
    return { module: ApiModule, imports: [FeaturesModule.register(config)] };
  }
}
