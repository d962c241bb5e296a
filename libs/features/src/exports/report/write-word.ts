import type { Report } from './blocks';

/** The library is large, so it is loaded only when a Word file is asked for. */
export async function writeWord(report: Report): Promise<Buffer> {
  return (await import('./to-word')).toWord(report);
}
