import { createHash } from 'node:crypto';
import { canonicalJson } from '@trails/graph';

/** What the first record of a chain follows. */
export const CHAIN_START = '0'.repeat(64);

/** The kind comes first, so that no record of one chain can pass for a record of another. */
export function chainHash(kind: string, previousHash: string, record: unknown): string {
  return createHash('sha256')
    .update(`${kind}\n${previousHash}\n${canonicalJson(record)}`)
    .digest('hex');
}

/** What is signed to vouch for a record that stands in no chain. */
export const signedMessage = (kind: string, content: unknown): string =>
  `${kind}\n${chainHash(kind, CHAIN_START, content)}`;
