import { child, elements, valueAt, type XmlElement } from '../office/xml';

const HEADING = /^(heading ?[1-9]|title)$/i;
const FIRST_ROW = 0x20;
const MAX_ANCESTORS = 20;

/** Word's styles, each of which inherits from another. */
export class Styles {
  private readonly byId: Map<string | undefined, XmlElement>;
  private readonly lineages = new Map<string | undefined, XmlElement[]>();

  constructor(root?: XmlElement) {
    this.byId = new Map(elements(root, 'style').map((style) => [style.attributes.styleId, style]));
  }

  /** A property of a style's paragraphs (`pPr`) or runs (`rPr`). */
  property(id: string | undefined, ...path: string[]): XmlElement | undefined {
    for (const style of this.lineage(id)) {
      const found = child(style, ...path);
      if (found) return found;
    }
    return undefined;
  }

  isHeading(id = ''): boolean {
    if (HEADING.test(id) || HEADING.test(valueAt(this.byId.get(id), 'name') ?? '')) return true;
    return Number(this.property(id, 'pPr', 'outlineLvl')?.attributes.val) < 9;
  }

  setsOffFirstRow(table: XmlElement | undefined): boolean {
    const { firstRow, val = '20' } = child(table, 'tblLook')?.attributes ?? {};
    const isUsed = firstRow ? /^(1|true)$/.test(firstRow) : (parseInt(val, 16) & FIRST_ROW) > 0;
    const parts = this.lineage(valueAt(table, 'tblStyle')).flatMap((style) => elements(style, 'tblStylePr'));
    return isUsed && parts.some(({ attributes }) => attributes.type === 'firstRow');
  }

  private lineage(id: string | undefined): XmlElement[] {
    let styles = this.lineages.get(id);
    if (styles) return styles;
    this.lineages.set(id, (styles = []));
    let style = id === undefined ? undefined : this.byId.get(id);
    while (style && styles.push(style) < MAX_ANCESTORS)
      style = this.byId.get(valueAt(style, 'basedOn') ?? '');
    return styles;
  }
}
