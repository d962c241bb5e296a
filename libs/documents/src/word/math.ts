import { child, elements, textIn, valueAt, type XmlElement } from '../office/xml';

/** An equation on one line, so that a half does not read as 12. */
export function mathText(element: XmlElement | undefined): string {
  if (!element || element.name.endsWith('Pr')) return '';
  const inner = (): string => elements(element).map(mathText).join('');
  const grouped = (text: string): string => (/^[\p{L}\d.]*$/u.test(text) ? text : `(${text})`);
  switch (element.name) {
    case 't':
      return textIn(element);
    case 'f':
      return ['num', 'den'].map((name) => grouped(mathText(child(element, name)))).join('/');
    case 'sup':
    case 'sub': {
      const text = inner();
      return text && (element.name === 'sup' ? '^' : '_') + grouped(text);
    }
    case 'rad':
      return `${mathText(child(element, 'deg'))}√${grouped(mathText(child(element, 'e')))}`;
    case 'nary':
      return `${valueAt(element, 'naryPr', 'chr') ?? '∫'}${elements(element).map(mathText).join(' ')}`;
    case 'd':
      return `(${elements(element, 'e').map(mathText).join(', ')})`;
    default:
      return inner();
  }
}
