import { accountRoutes } from './accounts';
import { apiTokenRoutes } from './api-tokens';
import { auditRoutes } from './audit';
import { casebookRoutes } from './casebook';
import { caseRoutes } from './cases';
import { chartRoutes } from './charts';
import { chronologyRoutes } from './chronology';
import { commonsRoutes } from './commons';
import { conversationRoutes } from './conversations';
import { drillRoutes } from './drills';
import { entityRoutes } from './entities';
import { evidenceRoutes } from './evidence';
import { exportRoutes } from './exports';
import { folderRoutes } from './folders';
import { hypothesisRoutes } from './hypotheses';
import { gridRoutes } from './grids';
import { mcpRoutes } from './mcp';
import { ocrRoutes } from './ocr';
import { peopleRoutes } from './people';
import { modelRoutes } from './models';
import { reportRoutes } from './report';
import { researchRoutes } from './research';
import { runRoutes } from './runs';
import { searchRoutes } from './search';
import { systemRoutes } from './system';
import { teamworkRoutes } from './teamwork';
import { wardenActionRoutes } from './warden-actions';
import { wardenConsoleRoutes } from './warden-console';
import { workbenchRoutes } from './workbench';
import { workspaceRoutes } from './workspaces';

export * from './accounts';
export * from './api-tokens';
export * from './audit';
export * from './casebook';
export * from './case-file-sections';
export * from './cases';
export * from './charts';
export * from './chronology';
export * from './commons';
export * from './conversations';
export * from './drills';
export * from './entities';
export * from './evidence';
export * from './folders';
export * from './hypotheses';
export * from './people';
export * from './exports';
export * from './grids';
export * from './models';
export * from './ocr';
export * from './report';
export * from './research';
export * from './runs';
export * from './search';
export * from './teamwork';
export * from './warden-actions';
export * from './warden-console';
export * from './workspaces';
export * from './workbench';

/** Every HTTP route, by its OpenAPI operation id. */
export const routes = {
  ...systemRoutes,
  ...accountRoutes,
  ...workspaceRoutes,
  ...teamworkRoutes,
  ...peopleRoutes,
  ...apiTokenRoutes,
  ...auditRoutes,
  ...caseRoutes,
  ...hypothesisRoutes,
  ...casebookRoutes,
  ...folderRoutes,
  ...evidenceRoutes,
  ...entityRoutes,
  ...ocrRoutes,
  ...exportRoutes,
  ...mcpRoutes,
  ...reportRoutes,
  ...researchRoutes,
  ...runRoutes,
  ...searchRoutes,
  ...gridRoutes,
  ...modelRoutes,
  ...chartRoutes,
  ...commonsRoutes,
  ...workbenchRoutes,
  ...drillRoutes,
  ...chronologyRoutes,
  ...conversationRoutes,
  ...wardenActionRoutes,
  ...wardenConsoleRoutes,
};
