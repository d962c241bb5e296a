import { DomUtils } from 'htmlparser2';
import { addHtml } from '../text/add-html';
import { parseHtml, type HtmlDocument } from '../text/parse-html';
import type { TextBuilder } from '../text/text-builder';
import type { Indent } from './quotes';

type Nodes = HtmlDocument['children'];

/** Adds an HTML body, and returns where its quotations begin and end. */
export function addHtmlBody(builder: TextBuilder, html: string): Indent[] {
  const page = parseHtml(html);
  const quotations = new Set<unknown>();
  const holders = new Set<unknown>();
  for (const element of DomUtils.getElementsByTagName('blockquote', page)) {
    // Writers also use the element to indent their own words.
    const { type, class: names = '', style = '' } = element.attribs;
    if (type !== 'cite' && !/quote/i.test(names) && !/border-left/i.test(style)) continue;
    quotations.add(element);
    for (let node: typeof element.parent = element; node && !holders.has(node); node = node.parent)
      holders.add(node);
  }
  const indents: Indent[] = [];
  const add = (nodes: Nodes, depth: number): void => {
    let run: Nodes = [];
    const flush = (): void => {
      indents.push({ start: builder.prose(''), depth });
      page.children = run;
      addHtml(builder, page);
      run = [];
    };
    for (const node of nodes) {
      if (holders.has(node) && 'children' in node) {
        flush();
        add(node.children, depth + Number(quotations.has(node)));
      } else run.push(node);
    }
    flush();
  };
  add(page.children, 0);
  return indents;
}
