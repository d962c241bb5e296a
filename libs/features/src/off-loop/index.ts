export { sendOffLoopCalls } from './call-sender';
export { takeOffLoopCalls } from './call-taker';
export type { Port } from './link';
export { Loop } from './loop';
export { OffLoopModule } from './off-loop.module';
export { OffLoop } from './off-loop';
export { type DocumentRange, oncePerDocument } from './per-document';
export { oncePerGraph } from './per-graph';
export { FRAGMENTS_PER_STEP, inSpareTurn, inTurns, type Work } from './turns';
