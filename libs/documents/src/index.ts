export { isClutter } from './file-names';
export { formatOf } from './formats';
export { namesToReadBy, readByNames } from './read-by-names';
export { ReaderPool, ReadersStoppedError } from './isolation/reader-pool';
export { checkFileSize } from './limits';
export { parseDate } from './metadata/dates';
export { monthNumber } from './metadata/months';
export { isReply, topicOf } from './mail/thread';
export {
  checkOcrSettings,
  MAX_OCR_LANGUAGES,
  ocrLanguages,
  OcrSettingsError,
  type OcrSettings,
} from './ocr/languages';
export { readDocument, readSegment, type Reading } from './read-document';
export { READER_VERSION } from './reader-version';
export { provenOrder } from './tables/date-column';
export { singleLine } from './text/clean';
export { decode } from './text/decode';
export { parseJsonLines } from './text/json-lines';
export type { Origin, ReadDocument, ReadOptions, SourceFile } from './types';
export { messageOf, UnreadableError, type UnreadableCode } from './unreadable-error';
