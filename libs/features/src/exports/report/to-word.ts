import {
  AlignmentType,
  BorderStyle,
  Document,
  Footer,
  HeadingLevel,
  ImageRun,
  Packer,
  PageNumber,
  Paragraph,
  TextRun,
} from 'docx';
import { fitForXml } from '../xml-text';
import type { Block, Picture, Report } from './blocks';

const PICTURE_BOX_PIXELS = { width: 600, height: 520 };
const HEADINGS = {
  title: HeadingLevel.TITLE,
  heading: HeadingLevel.HEADING_1,
  subheading: HeadingLevel.HEADING_2,
};

// Font sizes are in half-points, spacing and indents in twentieths of a point.
const heading = (size: number, before: number): object => ({
  run: { font: 'Georgia', size, bold: true, color: '1C2321' },
  paragraph: { spacing: { before, after: 100 }, keepNext: true },
});
const small = { font: 'Calibri', size: 18, color: '49534F' };
const styles = {
  default: {
    document: { run: { font: 'Georgia', size: 21 }, paragraph: { spacing: { after: 120, line: 276 } } },
    title: heading(38, 0),
    heading1: heading(28, 360),
    heading2: heading(22, 240),
  },
  paragraphStyles: [
    { id: 'Note', name: 'Note', run: small },
    { id: 'Citation', name: 'Citation', run: small, paragraph: { indent: { left: 280 } } },
    {
      id: 'Quote',
      name: 'Quote',
      paragraph: { indent: { left: 280 }, keepNext: true, spacing: { after: 40 } },
    },
  ],
};
const quoteBorder = { left: { style: BorderStyle.SINGLE, size: 18, color: 'B86A00', space: 10 } };

function runs(text: string): TextRun[] {
  return fitForXml(text)
    .split(/\r\n|\r|\n/)
    .map((line, index) => new TextRun({ text: line, break: index > 0 ? 1 : undefined }));
}

function image({ png, width, height }: Picture): ImageRun {
  const scale = Math.min(PICTURE_BOX_PIXELS.width / width, PICTURE_BOX_PIXELS.height / height);
  return new ImageRun({
    type: 'png',
    data: png,
    transformation: { width: Math.ceil(width * scale), height: Math.ceil(height * scale) },
    altText: { name: 'Map', description: 'Map of the run' },
  });
}

function render(block: Block): Paragraph[] {
  switch (block.kind) {
    case 'quotation':
      return [
        new Paragraph({ style: 'Quote', border: quoteBorder, children: runs(block.text) }),
        new Paragraph({ style: 'Citation', children: runs(block.citation) }),
      ];
    case 'picture':
      return [
        new Paragraph({ keepNext: true, alignment: AlignmentType.CENTER, children: [image(block.picture)] }),
        new Paragraph({ style: 'Note', children: runs(block.caption) }),
      ];
    case 'facts':
      return block.rows.map(
        ([name, value]) =>
          new Paragraph({
            style: 'Note',
            spacing: { after: 20 },
            children: [new TextRun({ text: `${name}: `, bold: true }), ...runs(value)],
          }),
      );
    case 'note':
      return [new Paragraph({ style: 'Note', children: runs(block.text) })];
    case 'paragraph':
      return [new Paragraph({ children: runs(block.text) })];
    default:
      return [new Paragraph({ heading: HEADINGS[block.kind], children: runs(block.text) })];
  }
}

export async function toWord({ title, author, blocks }: Report): Promise<Buffer> {
  const pageNumber = new TextRun({ children: [PageNumber.CURRENT, ' of ', PageNumber.TOTAL_PAGES] });
  const footer = new Footer({
    children: [new Paragraph({ style: 'Note', alignment: AlignmentType.RIGHT, children: [pageNumber] })],
  });
  const sections = [{ footers: { default: footer }, children: blocks.flatMap(render) }];
  const [creator, lastModifiedBy] = [fitForXml(author), fitForXml(author)];
  return Packer.toBuffer(
    new Document({ title: fitForXml(title), creator, lastModifiedBy, styles, sections }),
  );
}
