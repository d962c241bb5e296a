export { type Steps, withoutPause } from './building/steps';
export { canonicalJson, compareText } from './canonical-json';
export { caseFileToDocument, graphToCaseFile } from './case-file';
export { BUILDER_VERSION, CaseGraph } from './case-graph';
export { CheckpointError, CheckpointReader } from './checkpoint';
export { countSources } from './count-sources';
export { prepareEdit } from './edits';
export { halved, log2, ONE, ratio, times, toFixedPoint } from './fixed-point';
export { buildGraph, GraphBuilder } from './graph-builder';
export { IntList } from './int-list';
export { isEvidenceOf } from './is-evidence-of';
export {
  CONTRADICTS,
  DERIVED_LINK_TYPES,
  documentIdsOf,
  isTypeInId,
  linkId,
  NO_KEY,
  parseLinkId,
  SHARED_NAME,
  SIMILAR_MEANING,
  statedEdge,
  typeInId,
  type Edge,
} from './links/edge';
export { positionOfName } from './names/index-names';
export { isPiece, isSubject, ROLES } from './names/roles';
export { NOT_REVISED } from './revisions';
export { nameKey, type Cue } from './search/cues';
export type { Probe } from './search/matcher';
export { avoidIds } from './segment/avoid-ids';
export { buildSegment } from './segment/build-segment';
export { fragmentCountOf, segmentFragments, type Segment } from './segment/segment';
export { decodeSegment, encodeSegment, SegmentFormatError } from './segment/segment-codec';
export { documentId, type Passage, type SourceDocument } from './segment/source-document';
export { sourceCorrector } from './source-details';
export { columnsIn, columnsOf, MAX_WEIGHT, WEIGHT_BITS } from './sparse-rows';
export { tokenize, Tokenizer, type TokenizedText } from './text/tokenizer';
export { kindredStems } from './text/words';
export { validateGraph } from './validate-graph';
export { rankByBm25 } from './search/bm25';
