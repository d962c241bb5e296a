import { extractContent } from '../office/add-blocks';
import { readRtf } from '../rtf/read-rtf';
import type { Extraction, SourceFile } from '../types';

export async function read({ bytes }: SourceFile): Promise<Extraction> {
  return extractContent(await readRtf(bytes));
}
