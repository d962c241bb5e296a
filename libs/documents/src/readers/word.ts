import { extractContent } from '../office/add-blocks';
import { comment, margin, noteSign, paragraphsIn, plainText, type Note } from '../office/blocks';
import type { OfficePackage } from '../office/package';
import { elements } from '../office/xml';
import type { Extraction } from '../types';
import { Numbering } from '../word/numbering';
import { Story, type WordFile } from '../word/story';
import { Styles } from '../word/styles';

type NoteMaker = (number: number, anchor?: string) => Note[];

export async function readWord(file: OfficePackage, path: string): Promise<Extraction> {
  const main = await file.mainPart(path);
  const styles = new Styles((await file.related(main.relations, 'styles')).at(0)?.root);
  const numberingRoot = (await file.related(main.relations, 'numbering')).at(0)?.root;
  const unused = new Map<string, NoteMaker>();
  const counts = new Map<string, number>();
  const take = (key: string, anchor?: string): { sign: string; notes: Note[] } => {
    const [kind] = key.split(' ');
    const number = (counts.get(kind) ?? 0) + 1;
    const notes = unused.get(key)?.(number, anchor) ?? [];
    if (unused.delete(key)) counts.set(kind, number);
    return { sign: notes.length > 0 ? noteSign(kind, number) : '', notes };
  };
  // Lists in notes and headers do not count on from those of the body.
  const word = (): WordFile => ({
    file,
    styles,
    numbering: new Numbering(numberingRoot, styles),
    noteFor: ({ name, attributes }, anchor) =>
      take(`${name.replace('Reference', '')} ${attributes.id}`, anchor),
  });

  for (const kind of ['comment', 'footnote', 'endnote']) {
    for (const part of await file.related(main.relations, `${kind}s`)) {
      const story = new Story(word(), part);
      for (const element of elements(part.root, kind)) {
        const blocks = await story.blocks(element);
        const [text, inner] = [plainText(blocks), paragraphsIn(blocks).flatMap(({ notes = [] }) => notes)];
        if (!text) continue;
        unused.set(`${kind} ${element.attributes.id}`, (number, anchor) => [
          kind === 'comment'
            ? comment(text, { ...element.attributes, anchor })
            : { part: `${kind} ${number}`, text },
          ...inner,
        ]);
      }
    }
  }
  const blocks = await new Story(word(), main).blocks(main.root);
  const notes = [...unused.keys()].flatMap((key) => take(key).notes);
  for (const kind of ['header', 'footer'] as const) {
    for (const part of await file.related(main.relations, kind))
      notes.push(...margin(kind, plainText(await new Story(word(), part).blocks(part.root))));
  }
  const { children, warnings } = file.enclosures;
  return extractContent({ blocks, notes, children, warnings });
}
