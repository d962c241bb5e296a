import { createHash, createPublicKey, verify } from 'node:crypto';
import type { PublicKey, Signature } from '@trails/contracts';

export function keyIdOf(publicKey: string): string {
  return createHash('sha256').update(publicKey).digest('hex').slice(0, 16);
}

/** What a retiring key signs to name its successor. */
export function endorsementMessage(publicKey: string): string {
  return `next-key\n${publicKey}`;
}

/** Start each message with its kind, so that one signature cannot serve two purposes. */
export function verifySignature(message: string, { keyId, value }: Signature, keys: PublicKey[]): boolean {
  const signer = keys.find((key) => key.id === keyId);
  if (!signer || Buffer.from(signer.publicKey, 'base64url').length !== 32) return false;
  const key = createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x: signer.publicKey } });
  return verify(null, Buffer.from(message), key, Buffer.from(value, 'base64url'));
}

/**
 * Returns what is wrong with a list of keys that a file brought along, or null. Each must be endorsed
 * by the one before, and `trustedKey`, which the reader got some other way, must be among them.
 * Check the file's closing signature against `keysFrom(keys, trustedKey)`.
 */
export function findKeyFault(keys: PublicKey[], trustedKey?: string): string | null {
  for (const [index, { id, publicKey, endorsement }] of keys.entries()) {
    if (id !== keyIdOf(publicKey)) return `Key ${id} does not match its id.`;
    if (index === 0) continue;
    if (!endorsement || !verifySignature(endorsementMessage(publicKey), endorsement, [keys[index - 1]])) {
      return `Key ${id} is not endorsed by the key before it.`;
    }
  }
  return keysFrom(keys, trustedKey).length > 0
    ? null
    : "The given public key is not one of this file's keys.";
}

/** The trusted key and its successors. Anyone can claim to be a key's predecessor, so those are left out. */
export function keysFrom(keys: PublicKey[], trustedKey?: string): PublicKey[] {
  const start = trustedKey === undefined ? 0 : keys.findIndex((key) => key.publicKey === trustedKey);
  return start < 0 ? [] : keys.slice(start);
}
