import { createHash, randomUUID } from 'node:crypto';
import { createWriteStream, existsSync } from 'node:fs';
import { mkdir, readdir, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { ModelError } from '../model-error';
import { CATALOG, filesOf, type CatalogFile } from './catalog';

export interface DownloadOptions {
  /** Hugging Face, or a mirror of it. */
  endpoint?: string;
  /** Counts the files that were there already too. */
  onProgress?: (doneBytes: number) => void;
  signal?: AbortSignal;
}

const ABANDONED_AFTER_MS = 10 * 60_000;

/** Fetches the files that the folder lacks. A file gets its name only once its hash is right. */
export async function downloadModels(
  folder: string,
  { endpoint = 'https://huggingface.co', onProgress, signal }: DownloadOptions = {},
  catalog = CATALOG,
): Promise<void> {
  let doneBytes = 0;
  const count = (bytes: number): void => onProgress?.((doneBytes += bytes));
  for (const file of filesOf(folder, catalog)) {
    const url = `${endpoint.replace(/\/$/, '')}/${file.model.name}/resolve/${file.model.revision}/${file.name}`;
    if (existsSync(file.path)) count(file.bytes);
    else await download(url, file, count, signal);
  }
}

async function download(
  url: string,
  file: CatalogFile,
  count: (bytes: number) => void,
  signal: AbortSignal | undefined,
): Promise<void> {
  const draft = `${file.path}.${randomUUID()}.part`;
  try {
    await mkdir(dirname(draft), { recursive: true });
    await removeAbandonedDrafts(dirname(draft));
    const { ok, status, body } = await fetch(url, { signal });
    if (!ok || !body) throw new Error(`the answer was HTTP ${status}`);
    await pipeline(checked(body, file, count), createWriteStream(draft));
    await rename(draft, file.path);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    const { message } = ((error as Error).cause ?? error) as Error;
    throw new ModelError(
      `Could not fetch ${file.model.name}/${file.name} from ${new URL(url).host}: ${message}.`,
    );
  }
}

/** A download that was killed leaves its draft behind. One that is still going writes to it all the time. */
async function removeAbandonedDrafts(folder: string): Promise<void> {
  for (const name of (await readdir(folder)).filter((each) => each.endsWith('.part'))) {
    const { mtimeMs } = await stat(join(folder, name)).catch(() => ({ mtimeMs: Infinity }));
    if (Date.now() - mtimeMs > ABANDONED_AFTER_MS) await rm(join(folder, name), { force: true });
  }
}

async function* checked(
  chunks: AsyncIterable<Uint8Array>,
  { bytes, sha256 }: CatalogFile,
  count: (bytes: number) => void,
): AsyncIterable<Uint8Array> {
  const digest = createHash('sha256');
  let received = 0;
  for await (const chunk of chunks) {
    digest.update(chunk);
    if ((received += chunk.length) > bytes) break;
    count(chunk.length);
    yield chunk;
  }
  if (digest.digest('hex') !== sha256) throw new Error('it is not the file that was published');
}
