import { type Cite, citeMark, type Span } from '@trails/contracts';
import {
  ExternalHyperlink,
  InternalHyperlink,
  type IRunOptions,
  Paragraph,
  type ParagraphChild,
  TextRun,
} from 'docx';
import { fitForXml } from '../xml-text';
import { anchorOf, type linksOf } from './blocks';
import { RED } from './word-styles';

export type Links = ReturnType<typeof linksOf>;

const PINE = '1B574B';

export function runs(text: string, format?: IRunOptions): TextRun[] {
  return fitForXml(text)
    .split(/\r\n|\r|\n/)
    .map((line, index) => new TextRun({ text: line, break: index > 0 ? 1 : undefined, ...format }));
}

export const styled = (style: string | undefined, text: string): Paragraph =>
  new Paragraph({ style, children: runs(text) });

export function citeLink(cite: Cite, links: Links): ParagraphChild {
  const children = runs(citeMark(cite), { font: 'Calibri', bold: true, color: cite.flag ? RED : PINE });
  const link = links.get(cite.number);
  return link
    ? new ExternalHyperlink({ link, children })
    : new InternalHyperlink({ anchor: anchorOf(cite), children });
}

export function line(spans: Span[], links: Links): ParagraphChild[] {
  return spans.flatMap(({ text, bold, italic, cite }) => [
    ...runs(text, { ...(bold && { bold }), ...(italic && { italics: true }) }),
    ...(cite ? [citeLink(cite, links)] : []),
  ]);
}
