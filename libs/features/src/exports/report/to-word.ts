import {
  AlignmentType,
  Document,
  Footer,
  HeadingLevel,
  ImageRun,
  Packer,
  PageNumber,
  Paragraph,
  ShadingType,
  Table,
  TableBorders,
  TableCell,
  TableLayoutType,
  TableRow,
  TextRun,
  WidthType,
} from 'docx';
import { fitForXml } from '../xml-text';
import type { Block, Picture, Report } from './blocks';
import { styles } from './word-styles';

const PICTURE_BOX_PIXELS = { width: 600, height: 520 };
const HEADINGS = {
  title: HeadingLevel.TITLE,
  heading: HeadingLevel.HEADING_1,
  subheading: HeadingLevel.HEADING_2,
};

const STYLES = { note: 'Note', lead: 'Lead', warning: 'Warning', paragraph: undefined };
const LIT = { shading: { type: ShadingType.CLEAR, fill: 'FAE3B0' } };
/** In twentieths of a point. They fill an A4 page between its margins. */
const FACT_COLUMNS = [1900, 7100];

function runs(text: string, isLit = false): TextRun[] {
  return fitForXml(text)
    .split(/\r\n|\r|\n/)
    .map((line, index) => new TextRun({ text: line, break: index > 0 ? 1 : undefined, ...(isLit && LIT) }));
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

const styled = (style: string | undefined, text: string): Paragraph =>
  new Paragraph({ style, children: runs(text) });

function table(rows: string[][]): Table {
  const cell = (text: string, column: number): TableCell =>
    new TableCell({
      width: { size: FACT_COLUMNS[column], type: WidthType.DXA },
      children: [styled(column === 0 ? 'Label' : 'Note', text)],
    });
  return new Table({
    layout: TableLayoutType.FIXED,
    columnWidths: FACT_COLUMNS,
    width: { size: FACT_COLUMNS[0] + FACT_COLUMNS[1], type: WidthType.DXA },
    borders: TableBorders.NONE,
    rows: rows.map((row) => new TableRow({ cantSplit: true, children: row.map(cell) })),
  });
}

function render(block: Block): (Paragraph | Table)[] {
  switch (block.kind) {
    case 'quotation':
      return [
        new Paragraph({
          style: block.contrary ? 'Objection' : 'Quote',
          children: block.pieces.flatMap((piece, index) => runs(piece, index % 2 === 1)),
        }),
        styled('Citation', block.citation),
        ...block.remarks.map((remark) => styled('Remark', remark)),
      ];
    case 'picture':
      return [
        new Paragraph({ keepNext: true, alignment: AlignmentType.CENTER, children: [image(block.picture)] }),
        styled('Note', block.caption),
      ];
    case 'facts':
      return [table(block.rows)];
    case 'title':
    case 'heading':
    case 'subheading':
      return [new Paragraph({ heading: HEADINGS[block.kind], children: runs(block.text) })];
    default:
      return [styled(STYLES[block.kind], block.text)];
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
