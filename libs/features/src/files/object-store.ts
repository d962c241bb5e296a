import type { Settings } from '@trails/contracts';
import { AwsClient } from 'aws4fetch';

const TIMEOUT_MS = 120_000;

export class ObjectStoreError extends Error {}

/** One bucket of an S3-compatible store. Keys are random, so they tell nothing of a file. */
export class ObjectStore {
  private readonly client: AwsClient;
  private readonly baseUrl: string;

  private constructor(url: string, settings: Settings) {
    this.baseUrl = url.replace(/\/*$/, '/');
    this.client = new AwsClient({
      accessKeyId: settings.S3_ACCESS_KEY_ID ?? '',
      secretAccessKey: settings.S3_SECRET_ACCESS_KEY ?? '',
      region: settings.S3_REGION,
      service: 's3',
      retries: 3,
    });
  }

  /** Null where files stay in Postgres. */
  static open(settings: Settings): ObjectStore | null {
    return settings.S3_URL ? new ObjectStore(settings.S3_URL, settings) : null;
  }

  async put(key: string, bytes: Uint8Array): Promise<void> {
    await this.send('PUT', key, bytes);
  }

  async get(key: string): Promise<Buffer> {
    return this.send('GET', key);
  }

  /** S3 reports success for a key that is already gone. */
  async remove(key: string): Promise<void> {
    await this.send('DELETE', key);
  }

  private async send(method: string, key: string, body?: Uint8Array): Promise<Buffer> {
    const request = { method, body: body as BodyInit, signal: AbortSignal.timeout(TIMEOUT_MS) };
    const response = await this.client.fetch(this.baseUrl + key, request).catch((cause: unknown) => {
      throw new ObjectStoreError('The file store that S3_URL names does not answer.', { cause });
    });
    const bytes = Buffer.from(await response.arrayBuffer());
    if (!response.ok)
      throw new ObjectStoreError(`The file store answered ${response.status} to ${method} ${key}.`);
    return bytes;
  }
}

/** For work that cannot go on without the store. */
export function requireStore(store: ObjectStore | null): ObjectStore {
  if (!store) throw new ObjectStoreError('Some originals are in a file store, but S3_URL is not set.');
  return store;
}
