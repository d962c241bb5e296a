import type { FileToVerify, Verification, VerifyOptions } from './verification';

interface Verifier {
  verify(file: FileToVerify, options: VerifyOptions): Verification;
}

/** By the file's `format`. */
export const verifiers: Record<string, () => Promise<Verifier>> = {
  'pheromone-trails-run': () => import('./run-bundle'),
  'pheromone-trails-audit': () => import('./audit-log'),
  'pheromone-trails-warden-record': () => import('./warden-record'),
};
