import mammoth from 'mammoth';
import { ORNAMENT_BYTES } from '../limits';
import { addHtml } from '../text/add-html';
import { TextBuilder } from '../text/text-builder';
import type { Extraction, SourceFile } from '../types';

const READABLE_PICTURE = /^image\/(png|jpeg|tiff|webp|gif)$/;

/** A picture may be a pasted scan or screenshot, so each becomes a document of its own, as an attachment does. */
export async function read({ bytes }: SourceFile): Promise<Extraction> {
  const children: SourceFile[] = [];
  const convertImage = mammoth.images.imgElement(async (image) => {
    const type = READABLE_PICTURE.exec(image.contentType)?.[1];
    const picture = type ? await image.readAsBuffer() : Buffer.alloc(0);
    if (picture.length >= ORNAMENT_BYTES && !children.some((child) => picture.equals(child.bytes))) {
      children.push({ name: `picture ${children.length + 1}.${type}`, bytes: picture });
    }
    return { src: '' };
  });
  const { value } = await mammoth.convertToHtml(
    { buffer: Buffer.from(bytes) },
    {
      styleMap: ["p[style-name='Title'] => h1:fresh", 'comment-reference => sup'],
      convertImage,
      includeEmbeddedStyleMap: false,
    },
  );
  const builder = new TextBuilder();
  addHtml(builder, value);
  return { ...builder.finish(), children };
}
