import { HeadingLevel, type INumberingOptions, LevelFormat, Paragraph } from 'docx';
import type { Prose } from './blocks';
import { line, type Links } from './word-text';

const HEADINGS = { 1: HeadingLevel.HEADING_1, 2: HeadingLevel.HEADING_2 };
/** In twentieths of a point. */
const INDENT_STEP = 420;

/** Word keeps how each list is numbered apart from its text. Writing a list adds to these. */
export type Numberings = INumberingOptions['config'][number][];

export function proseParagraphs(prose: Prose, links: Links, numberings: Numberings, depth = 0): Paragraph[] {
  if (prose.kind === 'prose') {
    const indent = depth > 0 ? { left: depth * INDENT_STEP } : undefined;
    return [
      new Paragraph({
        heading: prose.level && HEADINGS[prose.level],
        indent,
        children: line(prose.spans, links),
      }),
    ];
  }
  const reference = `list-${numberings.length}`;
  const marker =
    prose.start === undefined
      ? { format: LevelFormat.BULLET, text: '•' }
      : { format: LevelFormat.DECIMAL, text: `%${depth + 1}.`, start: prose.start };
  const levels = Array.from({ length: depth + 1 }, (_, level) => ({
    ...marker,
    level,
    style: { paragraph: { indent: { left: (level + 1) * INDENT_STEP, hanging: INDENT_STEP - 60 } } },
  }));
  numberings.push({ reference, levels });
  return prose.items.flatMap((item) =>
    item.flatMap((child, index) =>
      index === 0 && child.kind === 'prose'
        ? new Paragraph({ numbering: { reference, level: depth }, children: line(child.spans, links) })
        : proseParagraphs(child, links, numberings, depth + 1),
    ),
  );
}
