export { TRAILS_OFF_NOISE, withOneAgent, withoutTrails, withParameters } from './ablations';
export { createManifest } from './manifest/create-manifest';
export {
  ENGINE_VERSION,
  manifestHash,
  ManifestMismatchError,
  RunRequestError,
  type Manifest,
  type WeightedCue,
} from './manifest/manifest';
export { DEFAULT_PARAMETERS, DEFAULT_TICKS, type Parameters } from './manifest/parameters';
export { firstDifferentTick, followReceipts, splitReceipts } from './record/receipt-log';
export { rankFragments } from './result/ranking';
export { admissionFor } from './terrain/admission';
export { compareChains, stepsOf, type Chain } from './terrain/chain';
export { startChains } from './terrain/score-starts';
export { extensionsOf } from './terrain/score-steps';
export { SIMILAR_MEANING } from './terrain/guidance';
export { Terrain } from './terrain/terrain';
export { Walk } from './walk';
export type { CommonsSlice, Judgements } from './manifest/inputs';
export type { RunDeposit } from './result/deposits';
