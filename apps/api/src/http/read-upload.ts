import { UPLOAD_LIMITS } from '@trails/contracts';
import { Refusal } from '@trails/features/core';
import type { UploadedFile } from '@trails/features/intake';
import busboy from 'busboy';
import type { Request } from 'express';

const NAME_LENGTH = 1000;

const megabytes = (bytes: number): string => `${bytes / 2 ** 20} MB`;
const requestTooLarge = (): Refusal =>
  new Refusal(
    413,
    `One upload may hold ${megabytes(UPLOAD_LIMITS.requestBytes)}. Send the files in several.`,
  );

function cleanName(name = ''): string {
  return (
    name
      .slice(-NAME_LENGTH)
      .replace(/[\p{Cc}\p{Surrogate}]/gu, ' ')
      .normalize('NFC')
      .trim() || 'unnamed'
  );
}

/** Reads the files of a multipart request, and stops at the first limit that it passes. */
export async function readUpload(request: Request): Promise<UploadedFile[]> {
  if (!/^multipart\/form-data;.*boundary=./i.test(request.headers['content-type'] ?? '')) {
    throw new Refusal(415, 'Send the files as multipart/form-data.');
  }
  if (Number(request.headers['content-length']) > UPLOAD_LIMITS.requestBytes) throw requestTooLarge();
  const files = await new Promise<UploadedFile[]>((resolve, reject) => {
    const limits = { files: UPLOAD_LIMITS.files, fileSize: UPLOAD_LIMITS.fileBytes, fields: 0 };
    const parser = busboy({ headers: request.headers, preservePath: true, defParamCharset: 'utf8', limits });
    const received: UploadedFile[] = [];
    let totalBytes = 0;
    const refuse = (refusal: Refusal): void => {
      request.unpipe(parser).resume();
      reject(refusal);
    };
    const broken = (): void =>
      refuse(new Refusal(400, 'The upload is cut off or malformed. Nothing was stored.'));
    parser.on('file', (_field, stream, { filename }) => {
      const name = cleanName(filename);
      const chunks: Buffer[] = [];
      stream.on('data', (chunk: Buffer) => {
        chunks.push(chunk);
        totalBytes += chunk.length;
        if (totalBytes > UPLOAD_LIMITS.requestBytes) refuse(requestTooLarge());
      });
      stream.on('limit', () =>
        refuse(new Refusal(413, `${name} is over the limit of ${megabytes(limits.fileSize)}.`)),
      );
      stream.on('end', () => received.push({ name, bytes: Buffer.concat(chunks) })).on('error', broken);
    });
    parser.on('filesLimit', () => refuse(new Refusal(413, `One upload may hold ${limits.files} files.`)));
    parser.on('error', broken).on('close', () => resolve(received));
    request.on('error', broken).pipe(parser);
  }).catch((error: unknown) => {
    throw error instanceof Refusal ? error : new Refusal(400, 'The Content-Type header is malformed.');
  });
  if (files.length === 0) throw new Refusal(400, 'The upload holds no file.');
  return files;
}
