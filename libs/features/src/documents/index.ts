export { encodeBoxes } from './box-blob';
export { citeFragments, documentIdOf } from './cite-fragments';
export { dropOriginals, withContents } from './contents';
export { readCorrector } from './corrections';
export {
  addWarning,
  describeDocument,
  describeDocuments,
  type DocumentScope,
  withWarning,
} from './describe-documents';
export {
  absentDocuments,
  blankDocuments,
  childrenOf,
  copyDocuments,
  countErased,
  countEvidence,
  countOutdated,
  findDocument,
  findDocuments,
  readDocumentNames,
  REREADABLE,
  updateDocuments,
} from './document.store';
export { DocumentsModule } from './documents.module';
export { DocumentsService } from './documents.service';
export { appendEdit, EditsService } from './edits.service';
export {
  deleteFragments,
  findCurrentIds,
  type FragmentRow,
  isCopy,
  isSuperseded,
  readFragmentRows,
  readFragmentsAfter,
  replaceFragments,
  storeFragments,
} from './fragment.store';
export { blankEdits, copyEdits, listEditsEver, listEditsInForce } from './graph-edit.store';
export {
  assertNotErased,
  GraphErasedError,
  readVersion,
  segmentIdOf,
  type VersionContents,
} from './graph-versions';
export {
  currentIdOf,
  type Follow,
  followEdit,
  followerOf,
  fragmentsIn,
  moveEdits,
  type Moves,
  readFollower,
} from './moves';
export { OriginalsService } from './originals.service';
export {
  failPending,
  hasPendingFrom,
  insertDocuments,
  listPending,
  notePagesRead,
  outdateScans,
  PENDING_AGAIN,
  queueAgain,
  refreshStatistics,
  settleDocuments,
  type Settlement,
  type Upload,
} from './pending-document.store';
export { Readers } from './readers';
export { enforceStorageQuota, readStorageBytes } from './storage-quota';
export { WithdrawalService } from './withdrawal.service';
export { guarded, requireNoErasureSince } from './erasure-guard';
