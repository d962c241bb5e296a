import { createPrivateKey, generateKeyPairSync, type KeyObject, randomUUID, sign } from 'node:crypto';
import { linkSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { type PublicKey, publicKeySchema, type ServerConfig, type Signature } from '@trails/contracts';
import { endorsementMessage, keyIdOf } from '@trails/ledger';
import { z } from 'zod';
import { Unavailable } from '../core';

const keyFileSchema = z.object({
  version: z.literal(1),
  privateKey: z.string(),
  keys: z.array(publicKeySchema).min(1),
});
type KeyFile = z.infer<typeof keyFileSchema>;

/** Every public key that the server has had, oldest first, and the private half of the last. */
export interface KeyRing {
  keys: PublicKey[];
  privateKey: KeyObject;
}

/** A fault in the key file that the operator must mend. */
export class KeyFileError extends Unavailable {
  constructor(path: string, fault: string, options?: ErrorOptions) {
    super(
      `The key file ${path} ${fault}`,
      `The server's key file, ${basename(path)}, cannot be used. Tell the operator.`,
      options,
    );
  }
}

export function keyFilePath({
  settings,
  dataDirectory,
}: Pick<ServerConfig, 'settings' | 'dataDirectory'>): string {
  return settings.TRAILS_KEY_FILE ?? join(dataDirectory, 'signing-keys.json');
}

export function readKeyFile(path: string): KeyRing {
  try {
    const { keys, privateKey } = keyFileSchema.parse(JSON.parse(readFileSync(path, 'utf8')));
    return { keys, privateKey: createPrivateKey(privateKey) };
  } catch (cause) {
    throw new KeyFileError(path, 'is unreadable, damaged or from a newer release.', { cause });
  }
}

export function signWith({ keys, privateKey }: KeyRing, message: string): Signature {
  return {
    keyId: keys[keys.length - 1].id,
    value: sign(null, Buffer.from(message), privateKey).toString('base64url'),
  };
}

function withNewKey(ring: KeyRing | null): KeyFile {
  const pair = generateKeyPairSync('ed25519');
  const publicKey = pair.publicKey.export({ format: 'jwk' }).x as string;
  const endorsement = ring && signWith(ring, endorsementMessage(publicKey));
  return {
    version: 1,
    privateKey: pair.privateKey.export({ format: 'pem', type: 'pkcs8' }) as string,
    keys: [...(ring?.keys ?? []), { id: keyIdOf(publicKey), publicKey, endorsement }],
  };
}

/** No process ever sees half a key file. */
function writeWhole(path: string, file: KeyFile, publish: (draft: string, path: string) => void): void {
  const draft = `${path}.${randomUUID()}`;
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileSync(draft, JSON.stringify(file, null, 2), { mode: 0o600, flush: true });
  try {
    publish(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Where two processes race to make the first key, one wins and both use it. */
export function createKeyFile(path: string): void {
  try {
    writeWhole(path, withNewKey(null), linkSync);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  }
}

/** The old private key endorses the new one and is then destroyed. */
export function rotateKeyFile(path: string): void {
  writeWhole(path, withNewKey(readKeyFile(path)), renameSync);
}
