import type { ReportBlock } from '@trails/contracts';
import {
  BorderStyle,
  type ITableBordersOptions,
  Paragraph,
  Table,
  TableBorders,
  TableCell,
  TableLayoutType,
  TableRow,
  WidthType,
} from 'docx';
import { line, type Links, styled } from './word-text';

/** In twentieths of a point. It fills an A4 page between its margins. */
const WIDTH = 9000;
const FACT_COLUMNS = [1900, 7100];
const RULE = { style: BorderStyle.SINGLE, size: 4, color: 'C9CEC9' };

function table(widths: number[], rows: Paragraph[][], borders?: ITableBordersOptions): Table {
  const cell = (text: Paragraph, column: number): TableCell =>
    new TableCell({
      width: { size: widths[column], type: WidthType.DXA },
      margins: borders && { right: 100 },
      children: [text],
    });
  return new Table({
    layout: TableLayoutType.FIXED,
    columnWidths: widths,
    width: { size: WIDTH, type: WidthType.DXA },
    borders: { ...TableBorders.NONE, ...borders },
    rows: rows.map(
      (row, index) =>
        new TableRow({
          cantSplit: true,
          tableHeader: borders && index === 0 ? true : undefined,
          children: row.map(cell),
        }),
    ),
  });
}

export function factTable(rows: [name: string, value: string][]): Table {
  return table(
    FACT_COLUMNS,
    rows.map(([name, value]) => [styled('Label', name), styled('Note', value)]),
  );
}

/** Its first row is repeated on every page. */
export function gridTable({ columns, rows }: Extract<ReportBlock, { kind: 'table' }>, links: Links): Table {
  const cells = [columns.map(({ name }) => [{ text: name, bold: true }]), ...rows];
  return table(
    columns.map(({ share }) => Math.round(share * WIDTH)),
    cells.map((row, index) =>
      row.map(
        (spans) => new Paragraph({ style: 'Cell', keepNext: index === 0, children: line(spans, links) }),
      ),
    ),
    { bottom: RULE, insideHorizontal: RULE },
  );
}
