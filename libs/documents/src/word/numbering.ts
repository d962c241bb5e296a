import { inFont } from '../office/line';
import { NumberedList, type Level } from '../office/numbers';
import { child, descendants, elements, isOn, valueAt, type XmlElement } from '../office/xml';
import type { Styles } from './styles';

const TICK = /^[☐☑☒]$/u;

function byAttribute(list: XmlElement[], name: string): Map<string | undefined, XmlElement> {
  return new Map(list.map((element) => [element.attributes[name], element]));
}

/** The numbers that Word shows before clauses and the items of lists. */
export class Numbering {
  private readonly instances: Map<string | undefined, XmlElement>;
  private readonly definitions: Map<string | undefined, XmlElement>;
  /** Instances of one definition count together, unless one starts afresh. */
  private readonly lists = new Map<XmlElement | undefined, NumberedList>();
  private readonly restarted = new Set<XmlElement>();

  constructor(
    root: XmlElement | undefined,
    private readonly styles: Styles,
  ) {
    this.instances = byAttribute(elements(root, 'num'), 'numId');
    this.definitions = byAttribute(elements(root, 'abstractNum'), 'abstractNumId');
  }

  /** The number of the next paragraph with these properties: empty for a bullet, undefined outside a list. */
  next(properties: XmlElement | undefined): string | undefined {
    const style = valueAt(properties, 'pStyle');
    const setting = (name: string): string | undefined =>
      valueAt(properties, 'numPr', name) ?? this.styles.property(style, 'pPr', 'numPr', name)?.attributes.val;
    const instance = this.instances.get(setting('numId') ?? '');
    if (!instance) return undefined;
    const definition = this.definitionOf(instance);
    const levels = elements(definition, 'lvl');
    const ofStyle = style && levels.find((level) => valueAt(level, 'pStyle') === style)?.attributes.ilvl;
    const depth = Number(valueAt(properties, 'numPr', 'ilvl') ?? ofStyle ?? setting('ilvl') ?? 0);
    const at = (list: XmlElement[], level: number): XmlElement | undefined =>
      list.find(({ attributes }) => Number(attributes.ilvl) === level);
    const overrides = elements(instance, 'lvlOverride');
    const list = this.lists.get(definition) ?? new NumberedList();
    this.lists.set(definition, list);
    const override = at(overrides, depth);
    const start = valueAt(override, 'startOverride');
    if (override && start && !this.restarted.has(override)) {
      this.restarted.add(override);
      list.restart(depth, Number(start));
    }
    return list.next(depth, (level) => levelOf(child(at(overrides, level), 'lvl') ?? at(levels, level)));
  }

  private definitionOf(instance: XmlElement): XmlElement | undefined {
    const own = (of?: XmlElement): XmlElement | undefined =>
      this.definitions.get(valueAt(of, 'abstractNumId'));
    const link = this.styles.property(valueAt(own(instance), 'numStyleLink'), 'pPr', 'numPr', 'numId');
    return own(link ? this.instances.get(link.attributes.val) : instance);
  }
}

function levelOf(level: XmlElement | undefined): Level | undefined {
  if (!level) return undefined;
  const format = descendants(level, 'numFmt').at(0)?.attributes.val;
  const pattern = inFont(
    valueAt(level, 'lvlText') ?? '',
    format === 'bullet' ? child(level, 'rPr', 'rFonts')?.attributes.ascii : '',
  );
  return {
    start: Number(valueAt(level, 'start') ?? 0),
    format,
    pattern: format !== 'bullet' || TICK.test(pattern) ? pattern : '',
    isLegal: isOn(child(level, 'isLgl')),
    neverRestarts: valueAt(level, 'lvlRestart') === '0',
  };
}
