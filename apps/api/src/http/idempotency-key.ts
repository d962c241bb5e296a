import { createHash } from 'node:crypto';
import { IDEMPOTENCY_HEADER, idempotencyKeySchema } from '@trails/contracts';
import { type CaseScope, hashToken, parseInput } from '@trails/features/core';
import type { UploadedFile } from '@trails/features/intake';
import type { Request } from 'express';

/** The fingerprint is of what was asked, not of how it was sent: a multipart boundary changes with each try. */
export function readIdempotency(
  request: Request,
  asked: unknown,
  files: UploadedFile[],
): CaseScope['idempotency'] {
  const header = request.get(IDEMPOTENCY_HEADER);
  if (header === undefined) return undefined;
  const key = parseInput(idempotencyKeySchema, header, IDEMPOTENCY_HEADER);
  const listing = files.map(({ name, bytes }) => [name, bytes.length]);
  const hash = createHash('sha256').update(JSON.stringify([key, asked, listing]));
  for (const { bytes } of files) hash.update(bytes);
  return { keyHash: hashToken(key), fingerprint: hash.digest('hex') };
}
