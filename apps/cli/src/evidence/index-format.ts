import { formatOfFile } from '../offline/own-files';

export const INDEX_FORMAT = 'pheromone-trails-index';
export const INDEX_VERSION = 1;

/** By how the file starts, so under any name. */
export function isIndex(path: string): boolean {
  return formatOfFile(path) === INDEX_FORMAT;
}
