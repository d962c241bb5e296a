export { BundlesService } from './bundles.service';
export {
  findTwinIds,
  listSubmissions,
  listUnprunedBefore,
  pruneColdRuns,
  readColdRuns,
} from './cold-run.store';
export { CommonsStore } from './commons-store';
export { CommonsModule } from './commons.module';
export { CommonsService } from './commons.service';
export { DisputesService } from './disputes.service';
export { countMarksSince } from './mark.store';
export { MarksService } from './marks.service';
export { RunCommonsService } from './run-commons.service';
export { findInfluencedRuns, findRunReading, listOwedTwins, setTwinOwed } from './run-reading.store';
export { type CommonsReading, RunWarmer } from './run-warmer';
export { readSalt } from './salt.store';
export { SubmissionsService } from './submissions.service';
export { TwinMaker } from './twin-maker';
