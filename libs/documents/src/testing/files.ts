import { burn } from '@kenjiuno/msgreader/lib/Burner';
import { segmentFragments } from '@trails/graph';
import { strToU8, zipSync } from 'fflate';
import { ReaderPool } from '../isolation/reader-pool';
import { readDocument } from '../read-document';

export function read(name: string, content: string | Uint8Array) {
  return readDocument({ name, bytes: typeof content === 'string' ? Buffer.from(content) : content });
}

export async function texts(name: string, content: string | Uint8Array) {
  return (await read(name, content)).passages.map((passage) => passage.text);
}

/** Reads in a real reader's process, as PDFs and images need: their engines do not load inside Jest. */
export function useReaders(options = {}) {
  const pool = new ReaderPool(options);
  afterAll(() => pool.close());
  const readApart = async (name: string, bytes: Uint8Array, onPage?, readOptions?) => {
    const reading = await pool.read({ name, bytes }, onPage, readOptions);
    return { ...reading, passages: reading.segment ? segmentFragments(reading.segment) : [] };
  };
  return { pool, readApart };
}

export function zip(entries: Record<string, string | Uint8Array>) {
  const files = Object.entries(entries).map(([name, data]) => [
    name,
    typeof data === 'string' ? strToU8(data) : data,
  ]);
  return zipSync(Object.fromEntries(files), { mtime: '2024-01-01' });
}

/** The container that Outlook and old Office files share, with the given streams at its root. */
export function compoundFile(streams: Record<string, Buffer>) {
  const entries = Object.entries(streams).map(([name, bytes]) => ({
    name,
    type: 2,
    length: bytes.length,
    binaryProvider: () => new Uint8Array(bytes),
  }));
  return burn([
    { name: 'Root Entry', type: 5, length: 0, children: entries.map((_, index) => index + 1) },
    ...entries,
  ]);
}

export function paragraph(text: string, style?: string) {
  return `<w:p>${style ? `<w:pPr><w:pStyle w:val="${style}"/></w:pPr>` : ''}<w:r><w:t>${text}</w:t></w:r></w:p>`;
}

export function wordTable(rows: string[][]) {
  const cells = (row: string[]) => row.map((cell) => `<w:tc>${paragraph(cell)}</w:tc>`).join('');
  return `<w:tbl>${rows.map((row) => `<w:tr>${cells(row)}</w:tr>`).join('')}</w:tbl>`;
}

export function wordFile(...blocks: string[]) {
  const namespace = 'http://schemas.openxmlformats.org/wordprocessingml/2006/main';
  return zip({
    'word/document.xml': `<w:document xmlns:w="${namespace}"><w:body>${blocks.join('')}</w:body></w:document>`,
  });
}

type Cell = string | number | Date | null;

function cellXml(value: Cell, reference: string) {
  if (value === null) return '';
  if (value instanceof Date)
    return `<c r="${reference}" s="1"><v>${value.getTime() / 86_400_000 + 25_569}</v></c>`;
  if (typeof value === 'number') return `<c r="${reference}"><v>${value}</v></c>`;
  return `<c r="${reference}" t="inlineStr"><is><t>${value}</t></is></c>`;
}

function sheetXml(rows: Cell[][]) {
  const xml = rows.map((cells, row) => {
    const inner = cells.map((cell, column) => cellXml(cell, `${'ABCDEFGH'[column]}${row + 1}`)).join('');
    return inner && `<row r="${row + 1}">${inner}</row>`;
  });
  return `<worksheet><sheetData>${xml.join('')}</sheetData></worksheet>`;
}

export function workbookFile(sheets: Record<string, Cell[][]>) {
  const names = Object.keys(sheets);
  const types = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const listed = names.map(
    (name, index) => `<sheet name="${name}" sheetId="${index + 1}" r:id="s${index}"/>`,
  );
  const related = names.map(
    (_, index) =>
      `<Relationship Id="s${index}" Type="${types}/worksheet" Target="worksheets/sheet${index}.xml"/>`,
  );
  const styles = `<Relationship Id="styles" Type="${types}/styles" Target="styles.xml"/>`;
  const override = (part: string, type: string) =>
    `<Override PartName="/xl/${part}.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`;
  return zip({
    '[Content_Types].xml': `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">${override('workbook', 'sheet.main')}${override('styles', 'styles')}</Types>`,
    'xl/workbook.xml': `<workbook xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main" xmlns:r="${types}"><sheets>${listed.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${related.join('')}${styles}</Relationships>`,
    'xl/styles.xml': '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>',
    ...Object.fromEntries(
      names.map((name, index) => [`xl/worksheets/sheet${index}.xml`, sheetXml(sheets[name])]),
    ),
  });
}
