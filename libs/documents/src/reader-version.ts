/** Raise it whenever a release reads some file otherwise than the last did. A server then offers to read again. */
export const READER_VERSION = 2;
