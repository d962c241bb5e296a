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
export { conclude, type Conclusion } from './answer/answer';
export { citedFragments } from './answer/citations';
export { excerptOf } from './answer/quotes';
export { chanceBy, SIGNS, type Signs } from './answer/confidence';
export { DOUBLING } from './scoring/odds';
export { FEATURE_NAMES, Scorer } from './scoring/promise';
export { TRAITS } from './scoring/traits';
export {
  FITTED_WEIGHTS,
  hashOfWeights,
  type Calibration,
  type Regression,
  type Weights,
  type WeightTable,
} from './scoring/weights';
export { admissionFor, dateFilter } from './terrain/admission';
export { compareChains, fragmentsOf, stepsOf, type Chain } from './terrain/chain';
export { Terrain } from './terrain/terrain';
export { Walk } from './walk';
export { LEADING_BIAS, type CommonsSlice, type Judgements } from './manifest/inputs';
export type { RunDeposit } from './result/deposits';
export { mayAskConnection, withConnection } from './connection/ask';
