import { Parser } from 'htmlparser2';
import { checkMarkupDepth } from '../limits';

/** Names have no prefix, since programs choose their own. */
export interface XmlElement {
  name: string;
  attributes: Partial<Record<string, string>>;
  children: (XmlElement | string)[];
}

function local(name: string): string {
  return name.slice(name.indexOf(':') + 1);
}

/** The root element. `part` names the text in an error. */
export function parseXml(text: string, part: string): XmlElement {
  const open: XmlElement[] = [{ name: '', attributes: {}, children: [] }];
  let attributes: XmlElement['attributes'] = {};
  const parser = new Parser(
    {
      onattribute(name, value) {
        // `r:id` outranks a plain `id`, and a program's own copy of an attribute comes after the standard one.
        const key = local(name);
        if (
          !name.startsWith('xmlns') &&
          (key === 'id' ? key !== name || !attributes.id : !(key in attributes))
        )
          attributes[key] = value;
      },
      onopentag(name) {
        const element = { name: local(name), attributes, children: [] };
        attributes = {};
        open[open.length - 1].children.push(element);
        checkMarkupDepth(open.push(element));
      },
      ontext: (data) => open[open.length - 1].children.push(data),
      onclosetag: () => open.pop(),
    },
    { xmlMode: true },
  );
  parser.write(text);
  const root = elements(open[0]).at(0);
  if (!root || open.length > 1) throw new Error(`${part} is cut short.`);
  return root;
}

export function elements(parent: XmlElement | undefined, name?: string): XmlElement[] {
  return (parent?.children ?? []).filter(
    (node): node is XmlElement => typeof node !== 'string' && (name === undefined || node.name === name),
  );
}

/** The first element at the end of a path of names. */
export function child(parent: XmlElement | undefined, ...path: string[]): XmlElement | undefined {
  return path.reduce(
    (at, name) =>
      at?.children.find((node): node is XmlElement => typeof node !== 'string' && node.name === name),
    parent,
  );
}

/** The outermost elements of these names, at any depth. */
export function descendants(parent: XmlElement | undefined, ...names: string[]): XmlElement[] {
  return shown(parent).flatMap((each) => (names.includes(each.name) ? [each] : descendants(each, ...names)));
}

/** The children, of which only one where they are the same thing in several forms. */
export function shown(parent: XmlElement | undefined): XmlElement[] {
  const all = elements(parent);
  return parent?.name === 'AlternateContent'
    ? all.filter((form) => elements(form).length > 0).slice(0, 1)
    : all;
}

export function textIn(node: XmlElement | string | undefined): string {
  return typeof node === 'string' ? node : (node?.children.map(textIn).join('') ?? '');
}

export function valueAt(parent: XmlElement | undefined, ...path: string[]): string | undefined {
  return child(parent, ...path)?.attributes.val;
}

/** A switch such as `<w:b/>` is on unless its value says otherwise. */
export function isOn(element: XmlElement | undefined): boolean {
  return element !== undefined && !/^(0|false|off)$/.test(element.attributes.val ?? '');
}
