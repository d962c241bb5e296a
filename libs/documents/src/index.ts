export { readDocument } from './read-document';
export { parseJsonLines } from './text/json-lines';
export { decode } from './text/decode';
export type { Origin, ReadDocument, SourceFile } from './types';
export { messageOf, UnreadableError, type UnreadableCode } from './unreadable-error';
