import { hash } from 'node:crypto';
import { parseDate, singleLine } from '@trails/documents';
import type { WebPage } from '@trails/models';
import type { UploadedFile } from '../intake';

const NAME_CHARS = 120;

/**
 * A fetched page as a Markdown file. The time of the fetch is kept beside it and not in it, so a page
 * that has not changed is the same document when it is found again.
 */
export function pageFile({ url, markdown, title, date, siteName, fetchedAt }: WebPage): UploadedFile {
  const { hostname, pathname, href } = new URL(url);
  const fields = { title, source: siteName ?? hostname, date: parseDate(date ?? ''), url: href };
  const header = Object.entries(fields).flatMap(([name, value]) =>
    value ? `${name}: ${JSON.stringify(singleLine(value))}\n` : [],
  );
  const bytes = Buffer.from(`---\n${header.join('')}---\n${markdown}`);
  const label = singleLine((title ?? pathname).slice(0, NAME_CHARS).replaceAll('/', ' ')) || 'page';
  return {
    name: `Web/${hostname}/${label}.md`,
    bytes,
    provenance: { url: href, fetchedAt: fetchedAt.toISOString(), sha256: hash('sha256', bytes) },
  };
}

/** The page's own text, without the header that `pageFile` gave it. */
export function pageText(bytes: Uint8Array): string {
  return Buffer.from(bytes)
    .toString()
    .replace(/^---\n[^]*?\n---\n/, '');
}
