import type { Picture } from '@trails/contracts';
import {
  AlignmentType,
  Bookmark,
  Document,
  Footer,
  HeadingLevel,
  ImageRun,
  Packer,
  PageNumber,
  Paragraph,
  type ParagraphChild,
  ShadingType,
  type Table,
  TextRun,
} from 'docx';
import { fitForXml } from '../xml-text';
import { anchorOf, type Block, type IndexEntry, linksOf, type Quotation, type Report } from './blocks';
import { type Numberings, proseParagraphs } from './word-prose';
import { RED, styles } from './word-styles';
import { factTable, gridTable } from './word-tables';
import { citeLink, type Links, runs, styled } from './word-text';

const PICTURE_BOX_PIXELS = { width: 600, height: 780 };
const HEADINGS = {
  title: HeadingLevel.TITLE,
  heading: HeadingLevel.HEADING_1,
  subheading: HeadingLevel.HEADING_2,
  label: HeadingLevel.HEADING_3,
};

const STYLES = { note: 'Note', lead: 'Lead', warning: 'Warning', paragraph: undefined };
const LIT = { shading: { type: ShadingType.CLEAR, fill: 'FAE3B0' } };

function image({ png, width, height }: Picture, label: string): ImageRun {
  const scale = Math.min(PICTURE_BOX_PIXELS.width / width, PICTURE_BOX_PIXELS.height / height);
  return new ImageRun({
    type: 'png',
    data: Buffer.from(png, 'base64'),
    transformation: { width: Math.ceil(width * scale), height: Math.ceil(height * scale) },
    altText: { name: 'Picture', description: fitForXml(label) },
  });
}

function quotation({ pieces, contrary, cite, citation, remarks }: Quotation, links: Links): Paragraph[] {
  return [
    new Paragraph({
      style: contrary ? 'Objection' : 'Quote',
      children: pieces.flatMap((piece, index) => runs(piece, index % 2 === 1 ? LIT : undefined)),
    }),
    new Paragraph({
      style: 'Citation',
      keepNext: cite?.flag ? true : undefined,
      children: cite ? [citeLink(cite, links), ...runs(` ${citation}`)] : runs(citation),
    }),
    ...(cite?.flag ? [styled('Flag', cite.flag)] : []),
    ...remarks.map((remark) => styled('Remark', remark)),
  ];
}

function exhibit(
  { number, name, about, cites, sha256, path, absence }: IndexEntry,
  links: Links,
): Paragraph[] {
  const facts = [path && `File: ${path}`, sha256 && `SHA-256: ${sha256}`];
  const lines: ParagraphChild[][] = [
    ...(about ? [runs(about)] : []),
    ...cites.map((cite) => [
      citeLink(cite, links),
      new Bookmark({ id: anchorOf(cite), children: runs(` ${cite.label}`) }),
    ]),
    ...facts.flatMap((text) => (text ? [runs(text)] : [])),
    ...(absence ? [runs(absence, { bold: true, color: RED })] : []),
  ];
  return [
    new Paragraph({ heading: HEADINGS.label, children: runs(`Exhibit ${number}: ${name}`) }),
    ...lines.map(
      (children, index) => new Paragraph({ style: 'Entry', keepNext: index < lines.length - 1, children }),
    ),
  ];
}

function render(block: Block, links: Links, numberings: Numberings): (Paragraph | Table)[] {
  switch (block.kind) {
    case 'quotation':
      return quotation(block, links);
    case 'picture':
      return [
        new Paragraph({
          keepNext: true,
          alignment: AlignmentType.CENTER,
          children: [image(block.picture, block.label)],
        }),
        styled('Note', block.caption),
      ];
    case 'facts':
      return [factTable(block.rows)];
    case 'table':
      // Word joins two tables that nothing stands between.
      return [gridTable(block, links), styled('Entry', '')];
    case 'prose':
    case 'list':
      return proseParagraphs(block, links, numberings);
    case 'index':
      return block.exhibits.flatMap((each) => exhibit(each, links));
    case 'title':
    case 'heading':
    case 'subheading':
    case 'label':
      return [new Paragraph({ heading: HEADINGS[block.kind], children: runs(block.text) })];
    default:
      return [styled(STYLES[block.kind], block.text)];
  }
}

export async function toWord(report: Report): Promise<Buffer> {
  const pageNumber = new TextRun({ children: [PageNumber.CURRENT, ' of ', PageNumber.TOTAL_PAGES] });
  const footer = new Footer({
    children: [new Paragraph({ style: 'Note', alignment: AlignmentType.RIGHT, children: [pageNumber] })],
  });
  const [links, numberings] = [linksOf(report), [] as Numberings];
  const children = report.blocks.flatMap((block) => render(block, links, numberings));
  const author = fitForXml(report.author);
  return Packer.toBuffer(
    new Document({
      title: fitForXml(report.title),
      creator: author,
      lastModifiedBy: author,
      styles,
      numbering: { config: numberings },
      sections: [{ footers: { default: footer }, children }],
    }),
  );
}
