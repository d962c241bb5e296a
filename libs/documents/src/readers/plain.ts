import { clean } from '../text/clean';
import { decode } from '../text/decode';
import { TextBuilder } from '../text/text-builder';
import type { Extraction, SourceFile } from '../types';

export async function read({ bytes }: SourceFile): Promise<Extraction> {
  const builder = new TextBuilder();
  builder.prose(clean(await decode(bytes)), { line: 1 });
  return builder.finish();
}
