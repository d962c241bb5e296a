export { sortInSteps } from './building/sort-in-steps';
export { type Steps, withoutPause } from './building/steps';
export { canonicalJson, compareText } from './canonical-json';
export { caseFileToDocument, fragmentIdsOf, graphToCaseFile, keyInDocument } from './case-file';
export { BUILDER_VERSION, CaseGraph, type Probe } from './case-graph';
export { CheckpointError, CheckpointReader } from './checkpoint';
export { countSources } from './count-sources';
export { prepareEdit, splitJoinedBy } from './edits';
export { decideEntities, Entities, type Entity, readEntities } from './entities/entities';
export { type EntityIndex, indexEntities } from './entities/index-entities';
export { findDuplicates, type LikelyDuplicate, pairKey } from './entities/duplicates';
export { entityId } from './entities/entity-id';
export { defaultQualifier } from './entities/judging/corrections';
export { cellsOfRow } from './entities/reading/columns';
export { companionsOf, correspondentsOf } from './entities/ties';
export { PART } from './entities/reading/cues';
export { halved, log2, ONE, ratio, times, toFixedPoint } from './fixed-point';
export { buildGraph, GraphBuilder } from './graph-builder';
export { IntList } from './int-list';
export { isEvidenceOf } from './is-evidence-of';
export {
  ADJACENT,
  CONTRADICTS,
  DERIVED_LINK_TYPES,
  documentIdsOf,
  isTypeInId,
  linkId,
  NO_KEY,
  parseLinkId,
  SHARED_NAME,
  SHARED_SURNAME,
  SHARED_TERM,
  SIMILAR_MEANING,
  statedEdge,
  typeInId,
  type Edge,
} from './links/edge';
export { fading, nameReach, nameStrength } from './links/link-strength';
export { commonestOffset, instantOf, offsetOf, onClockAt } from './moments';
export { positionOfName } from './names/index-names';
export { nameKey } from './names/name-key';
export { findKey } from './names/nicknames';
export { isPiece, isSubject, isSurname, ROLES } from './names/roles';
export { NOT_REVISED } from './revisions';
export { avoidIds } from './segment/avoid-ids';
export { type Cue } from './question/cues';
export { askingSentences, readGrammar, type Grammar } from './question/grammar';
export { completionsOf, nearestName, type Spelling } from './question/spellings';
export { MOST_KEYWORDS, Search, type Keyword } from './search/search';
export { buildSegment } from './segment/build-segment';
export {
  fragmentCountOf,
  HEADING,
  PROSE,
  RECORD,
  ROW,
  segmentFragments,
  SOURCE,
  ZONES,
  type Segment,
} from './segment/segment';
export { decodeSegment, encodeSegment, SegmentFormatError } from './segment/segment-codec';
export { documentId, type Passage, type SourceDocument } from './segment/source-document';
export { sourceCorrector } from './source-details';
export { columnsIn, columnsOf, MAX_WEIGHT, WEIGHT_BITS } from './sparse-rows';
export { tokenize, Tokenizer, type TokenizedText } from './text/tokenizer';
export { readFigures } from './text/figures';
export { GAP_SENTENCE, gapBefore, hasCapital, wordOf } from './text/tokens';
export { wordSet } from './text/word-list';
export { validateGraph } from './validate-graph';
export { rankByBm25 } from './search/bm25';
export { isEverydayWord } from './text/english';
export { SENTENCE_END, type Span, splitAfter } from './text/sentences';
export type { Line } from './ties/line';
export type { Sighting } from './ties/sightings';
export { type DrawnRelation, type Neighbour, strongestFirst, type TieOptions, Ties } from './ties/ties';
export { crossMatch, type Matches } from './cross-match/cross-match';
export { personKey } from './cross-match/sought';
export { tablesOf } from './tables/read-tables';
export type { Table } from './tables/table';
export { facetsOf } from './find/facets';
export { type DocumentNames, documentsPassing } from './find/file-filters';
export { sortHits } from './find/sort-hits';
export { type Clause, clausesOf, parseQuery, phraseQuery, QueryError, queryFault } from './query';
export { TextSearch } from './find/text-search';
