import mammoth from 'mammoth';
import { addHtml } from '../text/add-html';
import { TextBuilder } from '../text/text-builder';
import type { Extraction, SourceFile } from '../types';

export async function read({ bytes }: SourceFile): Promise<Extraction> {
  const { value } = await mammoth.convertToHtml(
    { buffer: Buffer.from(bytes) },
    {
      styleMap: ["p[style-name='Title'] => h1:fresh", 'comment-reference => sup'],
      convertImage: mammoth.images.imgElement(() => Promise.resolve({ src: '' })),
      includeEmbeddedStyleMap: false,
    },
  );
  const builder = new TextBuilder();
  addHtml(builder, value);
  return builder.finish();
}
