import type { Line } from './line';

const PAGE_COUNT = /^\s*(PAGE|NUMPAGES|SECTIONPAGES)\b/i;

/** A field of a Word or RTF file: a code, and the result that was shown when the file was saved. */
export class Field {
  code = '';
  /** A form's tick (1 or 0), or the place of the chosen entry among `choices`. */
  chosen?: number;
  readonly choices: string[] = [];
  private result = '';

  /** Takes a piece of the result, and says whether it belongs in the text. */
  show(text: string): boolean {
    if (PAGE_COUNT.test(this.code)) return false;
    this.result += text;
    return true;
  }

  /** Adds what the field shows without storing it as a result. */
  end(line: Line): void {
    const [, name = '', rest = ''] = /^\s*(\w+)\s*([^]*)/.exec(this.code) ?? [];
    const ruby = /^EQ$/i.test(name) ? /\\s\\up ?\d+\(([^)]*)\)[,;]([^)]*)\)/.exec(rest) : undefined;
    if (/^HYPERLINK$/i.test(name)) line.link(this.result, /^"?([^"\s]+)/.exec(rest)?.[1]);
    if (this.result.trim()) return;
    if (/^FORMCHECKBOX$/i.test(name))
      line.add(this.chosen === undefined ? '[check box]' : this.chosen ? '☒' : '☐');
    else if (/^FORMDROPDOWN$/i.test(name)) line.add(this.choices[this.chosen ?? 0] ?? '');
    else if (/^MACROBUTTON$/i.test(name)) line.add(rest.replace(/^\S+\s*/, ''));
    else if (ruby) {
      line.add(ruby[2]);
      line.aside(`${ruby[2]}: ${ruby[1]}`);
    }
  }
}
