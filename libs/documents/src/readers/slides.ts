import { extractSlides, type Slide } from '../office/add-blocks';
import { comment, margin, plainText, type Block, type Note } from '../office/blocks';
import { Drawings } from '../office/drawing';
import type { OfficePackage, Part } from '../office/package';
import { child, descendants, elements, textIn, type XmlElement } from '../office/xml';
import type { Extraction } from '../types';

/** PowerPoint. */
export async function readSlides(file: OfficePackage, path: string): Promise<Extraction> {
  const main = await file.mainPart(path);
  const people = [
    ...(await file.related(main.relations, 'commentAuthors')),
    ...(await file.related(main.relations, 'authors')),
  ];
  const authors = new Map(
    people.flatMap(({ root }) => elements(root)).map(({ attributes }) => [attributes.id, attributes.name]),
  );
  const slides: Slide[] = [];
  const margins: Note[] = [];
  const backgrounds = new Set<string>();
  for (const { attributes } of elements(child(main.root, 'sldIdLst'))) {
    const part = await file.part(
      main.relations.get(attributes.id ?? '')?.target ?? `slide ${slides.length + 1}`,
    );
    const slide: Slide = {
      blocks: [],
      notes: [],
      isHidden: /^(0|false)$/.test(part?.root.attributes.show ?? ''),
    };
    slides.push(slide);
    if (!part) continue;
    for (const { role = '', blocks } of await shapesOf(file, part)) {
      if (/title$/i.test(role)) slide.blocks.unshift({ text: plainText(blocks), role: 'heading' });
      else if (/^(ftr|hdr|dt)$/.test(role)) margins.push(...margin('footer', plainText(blocks)));
      else slide.blocks = slide.blocks.concat(blocks, { text: '' });
    }
    for (const notes of await file.related(part.relations, 'notesSlide')) {
      const shapes = (await shapesOf(file, notes)).filter(({ role = 'body' }) => role === 'body');
      slide.notes.push({ part: 'notes', text: plainText(shapes.flatMap(({ blocks }) => blocks)) });
    }
    for (const comments of await file.related(part.relations, 'comments')) {
      for (const each of elements(comments.root, 'cm').flatMap((first) => [
        first,
        ...descendants(first, 'reply'),
      ])) {
        const { authorId, dt, created } = each.attributes;
        const text =
          textIn(child(each, 'text')) ||
          plainText(new Drawings(file, comments).paragraphs(child(each, 'txBody')));
        slide.notes.push(comment(text, { author: authors.get(authorId), date: dt ?? created }));
      }
    }
    margins.push(...(await backgroundsOf(file, part, backgrounds)));
  }
  return extractSlides(slides, margins, file.enclosures);
}

/** `role` is set for a shape that fills a place in the slide's layout. */
async function shapesOf(file: OfficePackage, part: Part): Promise<{ role?: string; blocks: Block[] }[]> {
  const drawings = new Drawings(file, part);
  const shapes = [];
  for (const shape of descendants(part.root, 'sp', 'pic', 'graphicFrame'))
    shapes.push({ role: roleOf(shape), blocks: await drawings.blocks(shape) });
  return shapes;
}

function roleOf(shape: XmlElement): string | undefined {
  const place = descendants(shape, 'ph').at(0);
  return place && (place.attributes.type ?? 'body');
}

/** The text that a slide shows from its layout and master, where no earlier slide has shown it. */
async function backgroundsOf(file: OfficePackage, { relations }: Part, seen: Set<string>): Promise<Note[]> {
  const { target } = [...relations.values()].find(({ type }) => /^slide(Layout|Master)$/.test(type)) ?? {};
  const part = target && !seen.has(target) && seen.add(target) && (await file.part(target));
  if (!part) return [];
  const drawings = new Drawings(file, part);
  const fixed = descendants(part.root, 'sp').filter((shape) => !roleOf(shape));
  const text = plainText(fixed.flatMap((shape) => drawings.paragraphs(child(shape, 'txBody'))));
  return [
    { part: 'background', text },
    ...(part.root.name === 'sldMaster' ? [] : await backgroundsOf(file, part, seen)),
  ];
}
