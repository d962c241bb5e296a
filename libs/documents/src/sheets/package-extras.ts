import { margin, plainText, type Note } from '../office/blocks';
import { Drawings } from '../office/drawing';
import type { OfficePackage } from '../office/package';
import { descendants, elements, parseXml, textIn } from '../office/xml';
import { view } from '../office/compound-file';

const MARGIN_CODES = /&(?:"[^"]*"|K[\dA-F+-]{6}|\d+|([LCR])|[A-Z]|(&))/g;

/** What an Excel file holds besides its cells, by the name of the sheet. Its files become enclosures. */
export async function sheetExtras(file: OfficePackage, path: string): Promise<Map<string, Note[]>> {
  const extras = new Map<string, Note[]>();
  const workbook = await file.mainPart(path);
  for (const { attributes } of descendants(workbook.root, 'sheet')) {
    const { name = '', id = '' } = attributes;
    const target = workbook.relations.get(id)?.target ?? '';
    const bytes = await file.bytes(target);
    if (!bytes) file.enclosures.warn(`The sheet "${name}" is missing from the file.`);
    const relations = await file.relations(target);
    const notes = bytes ? margins(view(bytes)) : [];
    for (const part of await file.related(relations, 'drawing')) {
      const drawings = new Drawings(file, part);
      // A chart only repeats the cells.
      for (const shape of descendants(part.root, 'sp', 'pic'))
        notes.push({
          part: shape.name === 'sp' ? 'text box' : 'picture',
          text: plainText(await drawings.blocks(shape)),
        });
      for (const diagram of descendants(part.root, 'relIds'))
        notes.push({ part: 'diagram', text: plainText(await drawings.blocks(diagram)) });
    }
    for (const relation of relations.values()) {
      if (/^(oleObject|package)$/.test(relation.type)) await file.enclose(relation);
      if (relation.type === 'ctrlProp')
        file.enclosures.warn(`The form controls on the sheet "${name}" were not read.`);
    }
    extras.set(name, notes);
  }
  return extras;
}

/** They stand after the cells, which need not be parsed a second time. */
function margins(sheet: Buffer): Note[] {
  const tail = sheet.toString('utf8', Math.max(0, sheet.lastIndexOf('sheetData')));
  const [xml] = /<((?:\w+:)?headerFooter)\b[^>]*(?<!\/)>[^]*<\/\1>/.exec(tail) ?? [];
  return elements(xml ? parseXml(xml, 'A header') : undefined).flatMap((element) =>
    margin(
      element.name.endsWith('Header') ? 'header' : 'footer',
      textIn(element).replace(
        MARGIN_CODES,
        (_, side?: string, ampersand?: string) => ampersand ?? (side ? '\n' : ''),
      ),
    ),
  );
}
