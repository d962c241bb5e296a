import { EXHIBIT_LIST_NAME } from '@trails/contracts';
import type { Entry } from 'yauzl';
import type { FileToVerify, Verification, VerifyOptions } from './verification';
import type { OpenZip } from './zip';

interface Verifier {
  verify(file: FileToVerify, options: VerifyOptions): Verification;
}

/** By the file's `format`. */
export const verifiers: Record<string, () => Promise<Verifier>> = {
  'pheromone-trails-run': () => import('./run-bundle'),
  'pheromone-trails-audit': () => import('./audit-log'),
  'pheromone-trails-warden-record': () => import('./warden-record'),
};

interface ZipVerifier {
  verify(zip: OpenZip, entry: Entry, options: VerifyOptions): Promise<Verification>;
}

/** By the file that such a zip holds. The first that is found decides. */
export const zipVerifiers: Record<string, () => Promise<ZipVerifier>> = {
  [EXHIBIT_LIST_NAME]: () => import('./report-zip'),
  'run.bundle.jsonl': () => import('./finding-zip'),
};
