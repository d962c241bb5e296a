export { admissionFor } from '../terrain/admission';
export { TRAILS_OFF_NOISE, withOneAgent, withoutTrails, withParameters } from './ablations';
export { rankByBm25 } from './bm25';
