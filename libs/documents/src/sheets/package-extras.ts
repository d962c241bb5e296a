import { utils } from '@e965/xlsx';
import { plainText, type Note } from '../office/blocks';
import { view } from '../office/compound-file';
import { Drawings } from '../office/drawing';
import type { OfficePackage, Part, Relation } from '../office/package';
import { child, descendants, elements, isOn, parseXml, textIn } from '../office/xml';
import { sheetMargin, type SheetExtras } from './add-sheet';

const DRAWN: Partial<Record<string, string>> = { sp: 'text box', pic: 'picture', relIds: 'diagram' };
const MAX_COLUMNS = 16_384;

/** What an Excel file holds besides its cells, by the name of the sheet. Its files become enclosures. */
export async function sheetExtras(file: OfficePackage, path: string): Promise<Map<string, SheetExtras>> {
  const extras = new Map<string, SheetExtras>();
  const workbook = await file.mainPart(path);
  const bold = boldStyles((await file.related(workbook.relations, 'styles')).at(0));
  for (const { attributes } of descendants(workbook.root, 'sheet')) {
    const target = workbook.relations.get(attributes.id ?? '')?.target ?? '';
    // The cells are searched and not parsed, since the workbook's library parses them.
    const sheet = view((await file.bytes(target)) ?? new Uint8Array());
    const tail = sheet.toString('utf8', Math.max(0, sheet.lastIndexOf('sheetData')));
    if (tail.startsWith('sheetData') && !tail.includes('sheet>'))
      file.enclosures.warn(`The sheet "${attributes.name}" is cut short, so cells are missing.`);
    const relations = await file.relations(target);
    const tables = (await file.related(relations, 'table')).map(({ root }) => root.attributes);
    const headed = [
      /<(?:\w+:)?autoFilter ref="([^"]+)"/.exec(tail)?.[1],
      ...tables.map(({ ref, headerRowCount }) => headerRowCount !== '0' && ref),
    ];
    const stressed = new Set([
      ...boldCells(sheet, bold),
      ...headed.flatMap((range) => (range ? topCells(range) : [])),
    ]);
    extras.set(attributes.name ?? '', {
      notes: [...(await drawnOn(file, relations)), ...margins(tail)],
      stressed,
    });
  }
  return extras;
}

function boldStyles(styles: Part | undefined): Set<string> {
  const fonts = elements(child(styles?.root, 'fonts'));
  const formats = elements(child(styles?.root, 'cellXfs'));
  return new Set(
    formats.flatMap(({ attributes }, at) =>
      isOn(child(fonts.at(Number(attributes.fontId)), 'b')) ? [String(at)] : [],
    ),
  );
}

function* boldCells(sheet: Buffer, bold: Set<string>): Generator<string> {
  if (bold.size === 0) return;
  for (const [, address, style] of sheet
    .toString('latin1')
    .matchAll(/[<:]c r="(\w+)"(?: t="\w+")? s="(\d+)"/g))
    if (bold.has(style)) yield address;
}

function topCells(range: string): string[] {
  const { s: start, e: end } = utils.decode_range(range);
  const length = Math.min(end.c - start.c + 1, MAX_COLUMNS);
  return Array.from({ length }, (_, step) => utils.encode_cell({ r: start.r, c: start.c + step }));
}

/** A chart only repeats the cells, and is left out. */
async function drawnOn(file: OfficePackage, relations: Map<string, Relation>): Promise<Note[]> {
  const notes: Note[] = [];
  for (const part of await file.related(relations, 'drawing')) {
    for (const shape of descendants(part.root, ...Object.keys(DRAWN)))
      notes.push({
        part: DRAWN[shape.name] ?? '',
        text: plainText(await new Drawings(file, part).blocks(shape)),
      });
  }
  for (const relation of relations.values()) {
    if (/^(oleObject|package)$/.test(relation.type)) await file.enclose(relation);
    if (relation.type === 'ctrlProp')
      file.enclosures.warn('Its form controls, such as ticks, were not read.');
  }
  return notes;
}

function margins(tail: string): Note[] {
  const [xml] = /<((?:\w+:)?headerFooter)\b[^>]*(?<!\/)>[^]*<\/\1>/.exec(tail) ?? [];
  return elements(xml ? parseXml(xml, 'A header') : undefined).flatMap((element) =>
    sheetMargin(element.name.endsWith('Header') ? 'header' : 'footer', textIn(element)),
  );
}
