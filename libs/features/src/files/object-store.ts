import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import type { Settings } from '@trails/contracts';
import { fetchOutside } from '@trails/models';
import { AwsV4Signer } from 'aws4fetch';
import { readCredentials } from './store-credentials';

const TIMEOUT_MS = 120_000;
const CHECK_TIMEOUT_MS = 10_000;
const CHECK_KEY = 'start-check';
const ATTEMPTS = 4;
const FIRST_PAUSE_MS = 50;

export class ObjectStoreError extends Error {
  constructor(
    message: string,
    /** `silent` and `busy` may pass by themselves. */
    readonly kind: 'silent' | 'busy' | 'refused' = 'refused',
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

interface StoreRequest {
  method: 'GET' | 'PUT' | 'DELETE';
  key: string;
  body?: Uint8Array;
  timeoutMs?: number;
}

interface StoreReply {
  status: number;
  bytes: Buffer;
  /** Of a refusal, such as `AccessDenied`. */
  code?: string;
  /** The bucket's region, where a refusal names it. */
  region?: string;
}

/** One bucket of an S3-compatible store. Keys are random, so they tell nothing of a file. */
export class ObjectStore {
  private readonly baseUrl: string;
  /** Until it is known, the signer reads it from the host's name. */
  private region?: string;

  private constructor(
    url: string,
    private readonly settings: Settings,
  ) {
    this.baseUrl = url.replace(/\/*$/, '/');
    this.region = settings.S3_REGION;
  }

  /** Null where files stay in Postgres. */
  static open(settings: Settings): ObjectStore | null {
    return settings.S3_URL ? new ObjectStore(settings.S3_URL, settings) : null;
  }

  async put(key: string, bytes: Uint8Array): Promise<void> {
    await this.send({ method: 'PUT', key, body: bytes });
  }

  async get(key: string): Promise<Buffer> {
    return this.send({ method: 'GET', key });
  }

  /** Succeeds for a key that is already gone. */
  async remove(key: string): Promise<void> {
    await this.send({ method: 'DELETE', key });
  }

  /** Writes, reads and deletes an empty object, which takes the same rights as the real work. */
  async check(): Promise<void> {
    const request = { key: `${CHECK_KEY}-${randomUUID()}`, timeoutMs: CHECK_TIMEOUT_MS };
    await this.send({ ...request, method: 'PUT', body: new Uint8Array() });
    await this.send({ ...request, method: 'GET' }).finally(() => this.send({ ...request, method: 'DELETE' }));
  }

  private async send(request: StoreRequest): Promise<Buffer> {
    for (let attempt = 1; ; attempt++) {
      const signedFor = this.region;
      const { status, bytes, code, region } = await this.exchange(request);
      // Amazon answers 204 to deleting a missing key, and Google 404.
      const isGone = request.method === 'DELETE' && status === 404 && code !== 'NoSuchBucket';
      if (status < 300 || isGone) return bytes;
      if (!this.settings.S3_REGION) this.region = region ?? this.region;
      const isBusy = status === 429 || status >= 500;
      if (attempt === ATTEMPTS || (!isBusy && this.region === signedFor)) {
        const advice =
          region && region !== this.region ? ` The bucket is in ${region}: correct S3_REGION.` : '';
        throw new ObjectStoreError(
          `The file store answered ${status}${code ? ` (${code})` : ''} to ${request.method} ${request.key}.${advice}`,
          isBusy ? 'busy' : 'refused',
        );
      }
      await setTimeout(FIRST_PAUSE_MS * 2 ** attempt);
    }
  }

  private async exchange({ method, key, body, timeoutMs = TIMEOUT_MS }: StoreRequest): Promise<StoreReply> {
    const credentials = await readCredentials(this.settings).catch(() => {
      throw new ObjectStoreError(
        'S3_CREDENTIALS_FILE must be a JSON file with AccessKeyId and SecretAccessKey.',
      );
    });
    const url = this.baseUrl + key;
    const { headers } = await new AwsV4Signer({
      ...credentials,
      service: 's3',
      region: this.region,
      method,
      url,
    }).sign();
    try {
      const signal = AbortSignal.timeout(timeoutMs);
      const response = await fetchOutside(url, {
        method,
        headers,
        body: body as BodyInit,
        signal,
        redirect: 'manual',
      });
      const bytes = Buffer.from(await response.arrayBuffer());
      const field = (name: string): string | undefined =>
        response.ok ? undefined : new RegExp(`<${name}>([\\w.-]+)<`).exec(bytes.toString())?.[1];
      const region = response.headers.get('x-amz-bucket-region') ?? field('Region');
      return { status: response.status, bytes, code: field('Code'), region };
    } catch (cause) {
      throw new ObjectStoreError('The file store that S3_URL names does not answer.', 'silent', { cause });
    }
  }
}

/** For work that cannot go on without the store. */
export function requireStore(store: ObjectStore | null): ObjectStore {
  if (!store) throw new ObjectStoreError('Some originals are in a file store, but S3_URL is not set.');
  return store;
}
