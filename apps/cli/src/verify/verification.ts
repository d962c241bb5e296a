export interface VerifyOptions {
  key?: string;
  checkpoint?: string;
}

export interface FileToVerify {
  path: string;
  bytes: Uint8Array;
  /** The whole file, or the first line of JSON Lines. */
  json: unknown;
}

export interface Verification {
  /** `in part` where nothing is wrong, but this release cannot check all of it. */
  whole: boolean | 'in part';
  /** What is wrong, or what was checked and what that proves. */
  report: string[];
}
