import { readFile } from 'node:fs/promises';
import type { Settings } from '@trails/contracts';
import { z } from 'zod';

export interface StoreCredentials {
  accessKeyId: string;
  secretAccessKey: string;
  sessionToken?: string;
}

/** What `aws configure export-credentials` prints. */
const fileSchema = z.object({
  AccessKeyId: z.string(),
  SecretAccessKey: z.string(),
  SessionToken: z.string().optional(),
});

/** Ask before each request: temporary keys expire, and their file is renewed while the server runs. */
export async function readCredentials(settings: Settings): Promise<StoreCredentials> {
  if (settings.S3_CREDENTIALS_FILE) {
    const keys = fileSchema.parse(JSON.parse(await readFile(settings.S3_CREDENTIALS_FILE, 'utf8')));
    return {
      accessKeyId: keys.AccessKeyId,
      secretAccessKey: keys.SecretAccessKey,
      sessionToken: keys.SessionToken,
    };
  }
  const prefix = settings.S3_ACCESS_KEY_ID ? 'S3' : 'AWS';
  return {
    accessKeyId: settings[`${prefix}_ACCESS_KEY_ID`] ?? '',
    secretAccessKey: settings[`${prefix}_SECRET_ACCESS_KEY`] ?? '',
    sessionToken: settings[`${prefix}_SESSION_TOKEN`],
  };
}
