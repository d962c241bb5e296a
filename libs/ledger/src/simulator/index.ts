export type { Tally } from './history';
export { buildScenery } from './scenery';
export { simulateHistory } from './simulate';
