import { NumberedList, type Level } from '../office/numbers';
import { descendants, elements, type XmlElement } from '../office/xml';

const MAX_ANCESTORS = 20;
const FORMATS: Partial<Record<string, string>> = {
  a: 'lowerLetter',
  A: 'upperLetter',
  i: 'lowerRoman',
  I: 'upperRoman',
  '': 'none',
};

/** A list being counted, with the style that says how. */
export interface Counter {
  style?: string;
  list: NumberedList;
}

export class OpenStyles {
  readonly outline: Counter = { style: 'Outline', list: new NumberedList() };
  private readonly styles = new Map<string | undefined, XmlElement>();
  private readonly lists = new Map<string | undefined, XmlElement>();
  private readonly settled = new Map<string | undefined, XmlElement['attributes']>();

  /** A later root's styles replace those of the same name. */
  constructor(...roots: (XmlElement | undefined)[]) {
    const groups = roots.flatMap((root) => elements(root).filter(({ name }) => name.endsWith('styles')));
    for (const style of groups.flatMap((group) =>
      descendants(group, 'style', 'list-style', 'outline-style'),
    )) {
      const name = style.name === 'outline-style' ? this.outline.style : style.attributes.name;
      (style.name === 'style' ? this.styles : this.lists).set(name, style);
    }
  }

  /** All that a style sets or inherits. */
  of(name: string | undefined, depth = 0): XmlElement['attributes'] {
    const style = name === undefined ? undefined : this.styles.get(name);
    if (!style || depth > MAX_ANCESTORS) return {};
    const settings =
      this.settled.get(name) ??
      [style, ...elements(style)].reduce(
        (all, { attributes }) => ({ ...all, ...attributes }),
        this.of(style.attributes['parent-style-name'], depth + 1),
      );
    this.settled.set(name, settings);
    return settings;
  }

  nextNumber({ style, list }: Counter, level: number): string {
    const levels = elements(this.lists.get(style));
    return list.next(level, (at): Level | undefined => {
      const own = levels.find(({ attributes }) => Number(attributes.level) === at + 1)?.attributes;
      if (own?.['num-format'] === undefined) return undefined;
      const shown = Math.min(at + 1, Number(own['display-levels'] ?? 1));
      const counts = Array.from({ length: shown }, (_, step) => `%${at + 2 - shown + step}`).join('.');
      const pattern =
        own['num-list-format']?.replace(/(%\d+)%/g, '$1') ??
        `${own['num-prefix'] ?? ''}${counts}${own['num-suffix'] ?? ''}`;
      return { start: Number(own['start-value'] ?? 1), format: FORMATS[own['num-format']], pattern };
    });
  }
}
