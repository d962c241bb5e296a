import { BorderStyle, type IParagraphStyleOptions, type IStylesOptions, LineRuleType } from 'docx';

// Font sizes are in half-points, spacing and indents in twentieths of a point.
const INDENT = { left: 240 };
const SMALL = { font: 'Calibri', size: 19, color: '49534F' };
const AMBER = 'B86A00';
export const RED = 'AD342A';

/** With no rule, LibreOffice takes the line height as fixed: it crops the map and overprints the title. */
const lines = (line: number, before: number, after: number): object => ({
  spacing: { line, lineRule: LineRuleType.AUTO, before, after },
});
const rule = (color: string, size: number, space: number): object => ({
  style: BorderStyle.SINGLE,
  color,
  size,
  space,
});
const heading = (size: number, before: number, after: number, more?: object): object => ({
  run: { font: 'Georgia', size, bold: true, color: '1C2321' },
  paragraph: { ...lines(240, before, after), keepNext: true, ...more },
});
const style = (id: string, run: object, paragraph: object): IParagraphStyleOptions => ({
  id,
  name: id,
  run,
  paragraph,
});
const quotation = (color: string): object => ({
  ...lines(264, 0, 60),
  indent: INDENT,
  keepNext: true,
  border: { left: rule(color, 18, 9) },
});

export const styles: IStylesOptions = {
  default: {
    document: { run: { font: 'Georgia', size: 21 }, paragraph: lines(276, 0, 120) },
    title: heading(38, 0, 120),
    heading1: heading(28, 400, 140, { border: { bottom: rule('C9CEC9', 4, 3) } }),
    heading2: heading(22, 280, 60),
    heading3: { ...heading(20, 200, 40), run: { ...SMALL, size: 20, bold: true, color: '1C2321' } },
  },
  paragraphStyles: [
    style('Note', SMALL, lines(240, 0, 80)),
    style('Cell', { ...SMALL, size: 18, color: '1C2321' }, lines(240, 40, 40)),
    style('Entry', { ...SMALL, size: 18 }, lines(240, 0, 20)),
    style('Label', { ...SMALL, bold: true }, lines(240, 0, 80)),
    style('Lead', { ...SMALL, size: 20, color: '1C2321' }, { ...lines(240, 80, 80), keepNext: true }),
    style('Warning', { ...SMALL, size: 21, bold: true, color: RED }, lines(240, 120, 60)),
    style('Quote', {}, quotation(AMBER)),
    style('Objection', {}, quotation(RED)),
    style('Citation', SMALL, { ...lines(240, 0, 100), indent: INDENT }),
    style('Flag', { ...SMALL, bold: true, color: RED }, { ...lines(240, 0, 40), indent: INDENT }),
    style('Remark', { ...SMALL, italics: true }, { ...lines(240, 0, 40), indent: INDENT }),
  ],
};
