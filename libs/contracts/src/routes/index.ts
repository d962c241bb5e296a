import { accountRoutes } from './accounts';
import { auditRoutes } from './audit';
import { caseRoutes } from './cases';
import { evidenceRoutes } from './evidence';
import { runRoutes } from './runs';
import { systemRoutes } from './system';
import { workbenchRoutes } from './workbench';

export * from './accounts';
export * from './audit';
export * from './cases';
export * from './evidence';
export * from './runs';
export * from './workbench';

/** Every HTTP route, by its OpenAPI operation id. */
export const routes = {
  ...systemRoutes,
  ...accountRoutes,
  ...auditRoutes,
  ...caseRoutes,
  ...evidenceRoutes,
  ...runRoutes,
  ...workbenchRoutes,
};
