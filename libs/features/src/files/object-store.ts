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
/** Of one key. Each is written once, so more than a few come only from repeated tries. */
const MOST_VERSIONS = 1000;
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
  method: 'GET' | 'HEAD' | 'PUT' | 'DELETE';
  key: string;
  version?: string;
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
  /** In a bucket with versioning: the version that was read, written or deleted. */
  version?: string;
  /** That version only hides the ones under it. */
  isMarker: boolean;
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
    return (await this.send({ method: 'GET', key })).bytes;
  }

  /**
   * Succeeds for a key that is already gone. A bucket with versioning answers a delete by hiding the object
   * under a marker, so its versions are then deleted from the top down, which takes no right to list them.
   */
  async remove(key: string, timeoutMs?: number): Promise<void> {
    const deleted = await this.send({ method: 'DELETE', key, timeoutMs });
    let version = deleted.isMarker ? deleted.version : undefined;
    for (let count = 0; version !== undefined; count++) {
      if (count === MOST_VERSIONS) throw new ObjectStoreError(`The file store keeps versions of ${key}.`);
      await this.send({ method: 'DELETE', key, version, timeoutMs });
      ({ version } = await this.send({ method: 'HEAD', key, timeoutMs }));
    }
  }

  /** Writes, reads and deletes an empty object, which takes the same rights as the real work. */
  async check(): Promise<void> {
    const request = { key: `${CHECK_KEY}-${randomUUID()}`, timeoutMs: CHECK_TIMEOUT_MS };
    await this.send({ ...request, method: 'PUT', body: new Uint8Array() });
    await this.send({ ...request, method: 'GET' }).finally(() => this.remove(request.key, request.timeoutMs));
  }

  private async send(request: StoreRequest): Promise<StoreReply> {
    for (let attempt = 1; ; attempt++) {
      const signedFor = this.region;
      const reply = await this.exchange(request);
      const { status, code, region } = reply;
      // Amazon answers 204 to deleting a missing key, and Google 404.
      const isGone = request.method === 'DELETE' && status === 404 && code !== 'NoSuchBucket';
      // To those who may not list the bucket, Amazon says 403 of a missing key.
      const isAbsent = request.method === 'HEAD' && (status === 404 || status === 403);
      if (status < 300 || isGone || isAbsent) return reply;
      if (!this.settings.S3_REGION) this.region = region ?? this.region;
      const isBusy = status === 429 || status >= 500;
      if (attempt === ATTEMPTS || (!isBusy && this.region === signedFor)) {
        const advice =
          region && region !== this.region ? ` The bucket is in ${region}: correct S3_REGION.` : '';
        const need =
          request.version && status === 403
            ? ' The bucket has versioning, so erasure needs s3:DeleteObjectVersion.'
            : '';
        throw new ObjectStoreError(
          `The file store answered ${status}${code ? ` (${code})` : ''} to ${request.method} ${request.key}.${advice}${need}`,
          isBusy ? 'busy' : 'refused',
        );
      }
      await setTimeout(FIRST_PAUSE_MS * 2 ** attempt);
    }
  }

  private async exchange({
    method,
    key,
    version,
    body,
    timeoutMs = TIMEOUT_MS,
  }: StoreRequest): Promise<StoreReply> {
    const credentials = await readCredentials(this.settings).catch(() => {
      throw new ObjectStoreError(
        'S3_CREDENTIALS_FILE must be a JSON file with AccessKeyId and SecretAccessKey.',
      );
    });
    const url = this.baseUrl + key + (version ? `?versionId=${encodeURIComponent(version)}` : '');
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
      return {
        status: response.status,
        bytes,
        code: field('Code'),
        region,
        version: response.headers.get('x-amz-version-id') ?? undefined,
        isMarker: response.headers.get('x-amz-delete-marker') === 'true',
      };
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
