export {
  getDrill,
  insertDrill,
  isDrillCopy,
  listRunningDrills,
  pageOfDrills,
  updateDrill,
} from './drill.store';
export { endDrill, endRunningDrills } from './end-drills';
