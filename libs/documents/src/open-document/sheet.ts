import { plainText } from '../office/blocks';
import { child, descendants, elements, type XmlElement } from '../office/xml';
import { cellAnchor, type Sheet } from '../sheets/add-sheet';
import type { OpenText } from './text';

/** What a cell costs besides its text, so that short cells are bounded too. */
const CELL_BYTES = 200;

/** `spend` is told how much text the sheet repeats, before it does. */
export function openSheet(table: XmlElement, text: OpenText, spend: (bytes: number) => void): Sheet {
  const { name = '', 'style-name': style } = table.attributes;
  const isHidden = text.styles.of(style).display === 'false';
  const sheet: Sheet = { name, isHidden, rows: [], merges: [], notes: [], formulaCount: 0 };
  sheet.hasHiddenColumns = descendants(table, 'table-column').some(isCollapsed);
  let index = 0;
  for (const row of descendants(table, 'table-row')) {
    const [cells, stressed]: [string[], boolean[]] = [[], []];
    let column = 0;
    const height = count(row, 'rows-repeated');
    for (const cell of elements(row)) {
      const [value, width] = [cellText(cell, text, sheet), count(cell, 'columns-repeated')];
      if (value) spend((value.length + CELL_BYTES) * (width * height - 1));
      const isBold = text.styles.of(cell.attributes['style-name'])['font-weight'] === 'bold';
      for (let step = 0; value && step < width; step++)
        [cells[column + step], stressed[column + step]] = [value, isBold];
      const [down, across] = [count(cell, 'rows-spanned'), count(cell, 'columns-spanned')];
      if (down * across > 1)
        sheet.merges.push({ top: index, bottom: index + down - 1, left: column, right: column + across - 1 });
      for (const other of elements(cell).filter((each) => each.name !== 'p')) {
        const note =
          other.name === 'annotation'
            ? text.comment(other, cellAnchor(cells, column))
            : { part: 'text box', text: plainText(text.block(other)) };
        sheet.notes.push({ ...note, rowIndex: index });
      }
      column += width;
    }
    for (let step = 0; cells.length > 0 && step < height; step++)
      sheet.rows.push({ index: index + step, cells: cells.slice(), stressed, isHidden: isCollapsed(row) });
    index += height;
  }
  for (const shape of elements(child(table, 'shapes')))
    sheet.notes.push({ part: 'text box', text: plainText(text.block(shape)) });
  return sheet;
}

function count({ attributes }: XmlElement, what: string): number {
  return Math.max(1, Number(attributes[`number-${what}`]) || 1);
}

function isCollapsed({ attributes }: XmlElement): boolean {
  return (attributes.visibility ?? 'visible') !== 'visible';
}

/** The file keeps each cell as it was shown. Dates are written year first, as in other workbooks. */
function cellText(cell: XmlElement, text: OpenText, sheet: Sheet): string {
  const { 'date-value': date, formula, value, 'value-type': type } = cell.attributes;
  if (date) return date.slice(0, 19).replace('T', ' ').replace(' 00:00:00', '');
  const shown = plainText(elements(cell, 'p').flatMap((paragraph) => text.block(paragraph)));
  if (shown || !formula || type || value || child(cell, 'p'))
    return /^#*$/.test(shown) ? (value ?? shown) : shown;
  sheet.formulaCount++;
  return formula.replace(/^\w+:/, '');
}
