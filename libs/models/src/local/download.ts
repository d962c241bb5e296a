import { createHash, randomUUID } from 'node:crypto';
import { constants, createReadStream, createWriteStream, existsSync } from 'node:fs';
import { mkdir, open, readdir, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { ModelError } from '../model-error';
import { fetchOutside } from '../network/outbound';
import { CATALOG, filesOf, type CatalogFile, type CatalogModel } from './catalog';
import { isIntact } from './intact';

export interface DownloadOptions {
  /** Hugging Face, or a mirror of it. */
  endpoint?: string;
  /** Counts the files that were there already too. */
  onProgress?: (doneBytes: number) => void;
  signal?: AbortSignal;
}

const ABANDONED_AFTER_MS = 10 * 60_000;
const LONGEST_SILENCE_MS = 60_000;
/** Of one file, in one call. What they leave is kept for the next. */
const ATTEMPTS = 5;

/** Fetches the files that the folder lacks or holds damaged. A file gets its name only once its hash is right. */
export async function downloadModels(
  folder: string,
  { endpoint = 'https://huggingface.co', onProgress, signal }: DownloadOptions = {},
  catalog: Record<string, CatalogModel> = CATALOG,
): Promise<void> {
  let doneBytes = 0;
  for (const file of filesOf(folder, catalog)) {
    const url = `${endpoint.replace(/\/$/, '')}/${file.model.name}/resolve/${file.model.revision}/${file.name}`;
    if (!(await isIntact(folder, file)))
      await download({ url, folder, file, signal, onHeld: (bytes) => onProgress?.(doneBytes + bytes) });
    doneBytes += file.bytes;
    onProgress?.(doneBytes);
  }
}

interface Transfer {
  url: string;
  folder: string;
  file: CatalogFile;
  signal?: AbortSignal;
  onHeld: (bytes: number) => void;
}

const partialOf = (file: CatalogFile): string => `${file.path}.partial`;

async function heldBytes(file: CatalogFile): Promise<number> {
  return (await stat(partialOf(file)).catch(() => ({ size: 0 }))).size;
}

async function download(transfer: Transfer): Promise<void> {
  const { url, folder, file, signal } = transfer;
  for (let attempt = 1; ; attempt++) {
    const held = await heldBytes(file);
    try {
      await mkdir(dirname(file.path), { recursive: true });
      if (held < file.bytes) await fetchRest(transfer, held);
      return await install(file);
    } catch (error) {
      // Another worker on the same folder may have finished first.
      if (await isIntact(folder, file)) return;
      // Either this try got further, or what an earlier one left was wrong and has gone.
      if (!signal?.aborted && attempt < ATTEMPTS && (await heldBytes(file)) !== held) continue;
      const { message } = ((error as Error).cause ?? error) as Error;
      const damage = existsSync(file.path) ? `${file.path} is damaged. ` : '';
      throw new ModelError(
        `${damage}Could not fetch ${file.model.name}/${file.name} from ${new URL(url).host}: ${message}.`,
      );
    }
  }
}

/** Each byte is written to its own place, so workers that share the partial file do each other no harm. */
async function fetchRest({ url, file, signal, onHeld }: Transfer, held: number): Promise<void> {
  const silence = new AbortController();
  const timer = setTimeout(() => silence.abort(new Error('it stopped answering')), LONGEST_SILENCE_MS);
  try {
    const { ok, status, body } = await fetchOutside(url, {
      headers: held > 0 ? { range: `bytes=${held}-` } : {},
      signal: AbortSignal.any([silence.signal, ...(signal ? [signal] : [])]),
    });
    if (!ok || !body) throw new Error(`the answer was HTTP ${status}`);
    // A mirror may ignore the range.
    let position = status === 206 ? held : 0;
    const partial = await open(partialOf(file), constants.O_WRONLY | constants.O_CREAT);
    try {
      for await (const chunk of body as AsyncIterable<Uint8Array>) {
        timer.refresh();
        await partial.write(chunk, 0, chunk.length, position);
        if ((position += chunk.length) > file.bytes) break;
        onHeld(position);
      }
    } finally {
      await partial.close();
    }
  } finally {
    clearTimeout(timer);
  }
}

/** What is checked and named is a copy, to which no other worker is writing. */
async function install(file: CatalogFile): Promise<void> {
  const draft = `${file.path}.${randomUUID()}.part`;
  await removeAbandonedDrafts(dirname(draft));
  try {
    const digest = createHash('sha256');
    await pipeline(
      createReadStream(partialOf(file)).on('data', (chunk) => digest.update(chunk)),
      createWriteStream(draft),
    );
    const isPublished = digest.digest('hex') === file.sha256;
    if (isPublished) await rename(draft, file.path);
    await rm(partialOf(file), { force: true });
    if (!isPublished) throw new Error('it is not the file that was published');
  } finally {
    await rm(draft, { force: true });
  }
}

/** A copy that was killed leaves its draft behind. One that is still going writes to it all the time. */
async function removeAbandonedDrafts(folder: string): Promise<void> {
  for (const name of (await readdir(folder)).filter((each) => each.endsWith('.part'))) {
    const { mtimeMs } = await stat(join(folder, name)).catch(() => ({ mtimeMs: Infinity }));
    if (Date.now() - mtimeMs > ABANDONED_AFTER_MS) await rm(join(folder, name), { force: true });
  }
}
