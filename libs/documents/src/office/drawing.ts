import { NumberedList } from './numbers';
import type { Block, Cell, Paragraph, Table } from './blocks';
import { chartBlocks } from './chart';
import { Line } from './line';
import type { OfficePackage, Part, Relation } from './package';
import { child, descendants, elements, shown, textIn, type XmlElement } from './xml';

const EMU_PER_POINT = 12_700;
const ENCLOSED = /^(image|oleObject|package|aFChunk|video|audio|media)$/;
const GENERATED_DESCRIPTION = /automatically generated|AI-generated|^\S+$|[\\/]|\.\w{3,4}$/i;
const NUMBER_FORMATS: [RegExp, string][] = [
  [/^alphaLc/, 'lowerLetter'],
  [/^alphaUc/, 'upperLetter'],
  [/^romanLc/, 'lowerRoman'],
  [/^romanUc/, 'upperRoman'],
];

/** What an author wrote to describe a picture. */
export function describedPicture(description = ''): Paragraph[] {
  if (!description.trim() || GENERATED_DESCRIPTION.test(description)) return [];
  const line = new Line();
  line.add(description, { mark: 'picture' });
  return [line.finish()];
}

/** Reads the shapes, tables, charts and pictures that Word, Excel and PowerPoint all draw in one language. */
export class Drawings {
  constructor(
    private readonly file: OfficePackage,
    private readonly part: Part,
    /** Word fills its text boxes with its own paragraphs. */
    private readonly readBox?: (box: XmlElement) => Promise<Block[]>,
  ) {}

  async blocks(element: XmlElement, widthPoints?: number): Promise<Block[]> {
    const { name, attributes } = element;
    const relation = this.part.relations.get(
      attributes.embed ?? attributes.id ?? attributes.dm ?? attributes.link ?? '',
    );
    if (name === 'txbxContent') return (await this.readBox?.(element)) ?? [];
    if (name === 'txBody') return this.paragraphs(element);
    if (name === 'tbl') return [this.table(element)];
    if (name === 'docPr' || name === 'cNvPr') return describedPicture(attributes.descr);
    if (name === 'textpath') return attributes.string ? [{ text: attributes.string }] : [];
    if (relation && ENCLOSED.test(relation.type)) await this.file.enclose(relation, widthPoints);
    else if (relation && !relation.isExternal) return this.drawn(relation);
    // An embedded object comes with a picture of itself.
    const objects =
      /^(object|oleObj)$/.test(name) && (relation ? [] : descendants(element, 'OLEObject', 'objectEmbed'));
    const inner = objects && (relation || objects.length > 0) ? objects : shown(element);
    const extent = child(element, 'extent') ?? child(element, 'spPr', 'xfrm', 'ext');
    const width = extent ? Number(extent.attributes.cx) / EMU_PER_POINT : widthPoints;
    const blocks: Block[][] = [];
    for (const each of inner) blocks.push(await this.blocks(each, width));
    return blocks.flat();
  }

  private async drawn({ type, target }: Relation): Promise<Block[]> {
    if (!/^(chart|chartEx|diagramData)$/.test(type)) return [];
    const part = await this.file.part(target);
    if (!part) return [];
    if (type === 'diagramData')
      return descendants(part.root, 't').flatMap((body) => this.paragraphs(body, 'item'));
    // A chart's workbook may hold more than the chart shows.
    for (const relation of part.relations.values())
      if (relation.type === 'package') await this.file.enclose(relation);
    return chartBlocks(part.root);
  }

  paragraphs(body: XmlElement | undefined, role: Paragraph['role'] = 'item'): Paragraph[] {
    const list = new NumberedList();
    return elements(body, 'p').map((paragraph) => {
      const line = new Line();
      for (const run of descendants(paragraph, 'r', 'fld', 'br')) {
        const look = child(run, 'rPr');
        const text = run.name === 'br' ? '\n' : textIn(child(run, 't'));
        const mark = /^(sng|dbl)/.test(look?.attributes.strike ?? '') ? 'struck out' : undefined;
        if (run.attributes.type !== 'slidenum') line.add(text, { isBold: look?.attributes.b === '1', mark });
        line.link(text, this.part.relations.get(child(look, 'hlinkClick')?.attributes.id ?? '')?.target);
      }
      const { type, startAt = '1' } = child(paragraph, 'pPr', 'buAutoNum')?.attributes ?? {};
      if (!type) return line.finish(role);
      const level = Number(child(paragraph, 'pPr')?.attributes.lvl ?? 0);
      const format = NUMBER_FORMATS.find(([pattern]) => pattern.test(type))?.[1];
      const pattern = `${type.endsWith('Both') ? '(' : ''}%${level + 1}${type.includes('Paren') ? ')' : '.'}`;
      return line.finish(
        role,
        list.next(level, () => ({ start: Number(startAt), format, pattern })),
      );
    });
  }

  private table(table: XmlElement): Table {
    const hasHeader = child(table, 'tblPr')?.attributes.firstRow === '1';
    const cell = (element: XmlElement): Cell => ({
      blocks: this.paragraphs(child(element, 'txBody')),
      continues: /^(1|true)$/.test(element.attributes.vMerge ?? ''),
    });
    const rows = elements(table, 'tr').map((row) => elements(row, 'tc').map(cell));
    // Every new table has the switch on, also one of labels and values.
    return {
      rows: rows.map((cells, at) => ({ cells, isHeader: hasHeader && at === 0 && cells.length > 2 })),
    };
  }
}
