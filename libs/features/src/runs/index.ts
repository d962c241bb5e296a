export type { RunScope } from './describe-runs';
export { isOutdated, requireWalkable } from './outdated-runs';
export { RunControlService } from './run-control.service';
export {
  countQueuedRuns,
  eachRun,
  findRuns,
  getRun,
  listFinishedRuns,
  OPEN_STATUSES,
  type RunChange,
  type RunKey,
  type RunRow,
  storeWalk,
  updateRun,
} from './run.store';
export { RunsModule } from './runs.module';
export { RunsService } from './runs.service';
