import { checkExpansion } from '../limits';
import { extractContent, extractSlides, type Slide } from '../office/add-blocks';
import { margin, plainText, type Block, type Note } from '../office/blocks';
import type { OfficePackage } from '../office/package';
import { child, descendants, elements, type XmlElement } from '../office/xml';
import { openSheet } from '../open-document/sheet';
import { OpenStyles } from '../open-document/styles';
import { OpenText } from '../open-document/text';
import { extractSheets } from '../sheets/add-sheet';
import type { Extraction, SourceFile } from '../types';
import { encrypted } from '../unreadable-error';

/** OpenDocument text, spreadsheets, presentations and drawings. */
export async function readOpenDocument(file: OfficePackage, source: SourceFile): Promise<Extraction> {
  if (descendants(await file.xml('META-INF/manifest.xml'), 'encryption-data').length > 0) throw encrypted();
  const { root } = await file.mainPart('content.xml');
  const shared = await file.xml('styles.xml');
  const body = elements(child(root, 'body')).at(0);
  const text = new OpenText(new OpenStyles(shared, root), body);
  const { enclosures } = file;

  if (body?.name === 'spreadsheet') {
    let repeatedBytes = 0;
    const spend = (bytes: number): unknown => bytes > 0 && checkExpansion(source, [(repeatedBytes += bytes)]);
    const sheets = elements(body, 'table').map((table) => openSheet(table, text, spend));
    const notes = await apartFrom(file, text, shared);
    sheets.at(0)?.notes.push(...notes);
    return extractSheets(sheets, enclosures);
  }
  if (body?.name !== 'text') {
    const slides = elements(body, 'page').map((page) => slideOf(page, text));
    const footers = elements(body).filter(({ name }) => /^(header|footer)-decl$/.test(name));
    const notes = footers.flatMap((footer) =>
      margin('footer', footer.children.filter((node) => typeof node === 'string').join('')),
    );
    return extractSlides(slides, [...notes, ...(await apartFrom(file, text, shared))], enclosures);
  }
  const blocks = text.blocks(body);
  const notes = [...text.looseNotes, ...(await apartFrom(file, text, shared))];
  return extractContent({ blocks, notes, children: enclosures.children, warnings: enclosures.warnings });
}

function slideOf(page: XmlElement, text: OpenText): Slide {
  const isTitle = ({ attributes }: XmlElement): boolean => attributes.class === 'title';
  const shapes = elements(page);
  const title = plainText(shapes.filter(isTitle).flatMap((shape) => text.block(shape)));
  const blocks = shapes
    .filter((shape) => !isTitle(shape))
    .flatMap((shape): Block[] => [...text.block(shape), { text: '' }]);
  const notes = [
    { part: 'notes', text: plainText(text.blocks(child(page, 'notes'))) },
    ...text.looseNotes.splice(0),
  ];
  const isHidden = text.styles.of(page.attributes['style-name']).visibility === 'hidden';
  return { blocks: [{ text: title, role: 'heading' }, ...blocks], notes, isHidden };
}

/** Headers, footers, and the embedded objects that are folders of the package. Other files become enclosures. */
async function apartFrom(
  file: OfficePackage,
  text: OpenText,
  shared: XmlElement | undefined,
): Promise<Note[]> {
  const pageText = new OpenText(new OpenStyles(shared), undefined);
  const notes = elements(child(shared, 'master-styles'))
    .flatMap((page) => elements(page))
    .flatMap((element) => {
      const kind = (['header', 'footer'] as const).find((name) => element.name.startsWith(name));
      return kind && element.attributes.display !== 'false'
        ? margin(kind, plainText(pageText.blocks(element)))
        : [];
    });
  for (const { kind, href, widthPoints } of [...text.references, ...pageText.references]) {
    const target = href.replace(/^\.\/|\/$/g, '');
    const inner = kind === 'object' ? await file.xml(`${target}/content.xml`) : undefined;
    if (inner) {
      const content = plainText(new OpenText(new OpenStyles(inner), undefined).blocks(child(inner, 'body')));
      if (!content) file.enclosures.warn(`The embedded object "${target}" is of a kind that cannot be read.`);
      notes.push({ part: 'embedded object', text: content });
    } else
      await file.enclose({ type: kind, target, isExternal: /^(\w+:|\.\.|\/)/.test(target) }, widthPoints);
  }
  return notes;
}
