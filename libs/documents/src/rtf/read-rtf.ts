import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { Tokenize } from 'rtf-stream-parser';
import { checkMarkupDepth } from '../limits';
import {
  comment,
  margin,
  noteSign,
  paragraphsIn,
  plainText,
  type Content,
  type Note,
} from '../office/blocks';
import { packagedFile, view } from '../office/compound-file';
import { Enclosures } from '../office/enclosures';
import { Field } from '../office/field';
import { Flow } from '../office/flow';
import { deletedBy, inFont } from '../office/line';
import { CHARSET_PAGES, decodePage, isKnownPage } from './code-pages';
import { CHARACTERS, OPENED, PICTURE_TYPES, SKIPPED, STORIES, VALUES } from './words';

interface Token {
  type: number;
  word?: string;
  param?: number;
  data?: Buffer;
}

/** What a group inherits from the one around it, and may change until it ends. */
interface Group {
  flow: Flow;
  /** Set where text is gathered as a value. */
  value?: { kind: string; text: string; type?: string };
  field?: Field;
  isSkipped?: boolean;
  isObject?: boolean;
  /** The last parameter of each control word that sets a property. */
  set: Partial<Record<string, number>>;
  onEnd?: () => void;
}

const [GROUP_START, GROUP_END, TEXT] = [0, 1, 3];
const PROPERTY = /^(f|uc|b|v|strike|deleted|revised|revauthdel|intbl|itap|s|outlinelevel)$/;
const TWIPS_PER_POINT = 20;

/** The text of an RTF document or message body, with a blank line between its paragraphs. */
export async function rtfText(bytes: Uint8Array): Promise<string> {
  const { blocks, notes } = await readRtf(bytes);
  const apart = [...paragraphsIn(blocks).flatMap((paragraph) => paragraph.notes ?? []), ...notes];
  return [...blocks.map((block) => plainText([block])), ...apart.map(({ text }) => text)]
    .filter(Boolean)
    .join('\n\n');
}

export async function readRtf(bytes: Uint8Array): Promise<Content> {
  const reader = new RtfReader();
  const tokens = new Tokenize();
  // The tokens of one piece are all held at once.
  function* pieces(): Generator<Buffer> {
    for (let at = 0; at < bytes.length; at += 16_384) yield view(bytes.subarray(at, at + 16_384));
  }
  tokens.on('data', (token: Token) => {
    try {
      reader.take(token);
    } catch (error) {
      tokens.destroy(error as Error);
    }
  });
  await pipeline(Readable.from(pieces()), tokens);
  if (!tokens.readableEnded)
    await new Promise((resolve, reject) => tokens.on('end', resolve).on('error', reject));
  return reader.finish();
}

class RtfReader {
  private readonly body = new Flow();
  private readonly enclosures = new Enclosures();
  private readonly margins: Note[] = [];
  private readonly outer: Group[] = [];
  private group: Group = { flow: this.body, set: {} };
  private readonly fonts = new Map<number | undefined, { name: string; page?: number }>();
  private readonly headingStyles = new Set<number | undefined>();
  private revisers: string[] = [];
  private commenter?: string;
  private footnotes = 0;
  private page = 1252;
  private defaultFont?: number;
  private pictureTwips = 0;
  private isMerged = false;
  private isOptional = false;
  /** Bytes wait for their neighbours, since a character may take two. */
  private bytes: Buffer[] = [];
  /** How many characters still stand in for a Unicode one, for older programs. */
  private standIns = 0;

  take({ type, word = '', param, data }: Token): void {
    if (type === TEXT || /^['\\{}]$/.test(word)) return this.takeBytes(data ?? Buffer.from(word));
    this.flush();
    this.standIns = 0;
    if (type === GROUP_START) {
      checkMarkupDepth(this.outer.push(this.group));
      this.group = { ...this.group, set: { ...this.group.set }, onEnd: undefined };
    } else if (type === GROUP_END) {
      this.group.onEnd?.();
      this.group = this.outer.pop() ?? { ...this.group, onEnd: undefined };
    } else if (word === 'bin') this.write(this.group.value ? (data?.toString('hex') ?? '') : '');
    else if (word !== '*' && !this.group.isSkipped && !this.open(word)) this.control(word, param);
    this.isOptional = word === '*';
  }

  finish(): Content {
    this.flush();
    if (this.outer.length > 0) this.enclosures.warn('The file ends too early, so text may be missing.');
    while (this.outer.length > 0) this.take({ type: GROUP_END });
    const { children, warnings } = this.enclosures;
    return { blocks: this.body.finish(), notes: this.margins, children, warnings };
  }

  private takeBytes(data: Buffer): void {
    const skipped = Math.min(this.standIns, data.length);
    this.standIns -= skipped;
    if (!this.group.isSkipped) this.bytes.push(data.subarray(skipped));
  }

  private flush(): void {
    if (this.bytes.length === 0) return;
    const font = this.fonts.get(this.group.set.f ?? this.defaultFont);
    this.write(decodePage(Buffer.concat(this.bytes.splice(0)), font?.page ?? this.page));
  }

  private write(text: string): void {
    const { value, flow, set, field, isSkipped } = this.group;
    if (isSkipped) return;
    if (value?.kind === 'fonttbl') this.font().name += text.replace(/;.*/, '');
    else if (value?.kind === 'stylesheet' && /^\s*(heading \d|title)[;,]/i.test(text))
      this.headingStyles.add(set.s);
    const shown = inFont(text, this.fonts.get(set.f)?.name.trim());
    if (value) value.text += /^(listtext|pntext)$/.test(value.kind) ? shown : text;
    else if (!field || field.show(shown)) {
      const reviser = this.revisers[set.revauthdel ?? -1];
      const mark = set.deleted
        ? deletedBy(reviser)
        : set.v
          ? 'hidden'
          : set.strike
            ? 'struck out'
            : undefined;
      flow.line.add(shown, { mark, isBold: Boolean(set.b), isInserted: Boolean(set.revised) });
    }
  }

  private font(): { name: string; page?: number } {
    const font = this.fonts.get(this.group.set.f) ?? { name: '' };
    this.fonts.set(this.group.set.f, font);
    return font;
  }

  /** Whether the word says what its group is. */
  private open(word: string): boolean {
    const { group } = this;
    const kind = STORIES.get(word);
    if (kind) {
      const { line } = group.flow;
      const [around, flow] = [group.flow, new Flow()];
      Object.assign(group, { flow, value: undefined, field: undefined, set: { uc: group.set.uc } });
      group.onEnd = () => {
        const blocks = flow.finish();
        const text = plainText(blocks);
        if (kind === 'header' || kind === 'footer') this.margins.push(...margin(kind, text));
        else if (kind === 'comment') line.notes.push(comment(text, { author: this.commenter }));
        else if (kind === 'box') around.addBox(blocks);
        else {
          line.add(noteSign('footnote', ++this.footnotes));
          line.notes.push({ part: `footnote ${this.footnotes}`, text });
        }
      };
    } else if (VALUES.has(word)) {
      const value = (group.value = { kind: word, text: '' });
      group.onEnd = () => this.endValue(group, value);
    } else if (word === 'field') {
      const field = (group.field = new Field());
      group.onEnd = () => field.end(group.flow.line);
    } else if (word === 'object') group.isObject = true;
    else if (word === 'upr') {
      // Its first group repeats the second without Unicode.
      group.value = { kind: word, text: '' };
    } else if (word === 'ud') group.value = this.outer.at(-2)?.value;
    else if (SKIPPED.has(word) || (this.isOptional && !OPENED.has(word))) group.isSkipped = true;
    else return false;
    return true;
  }

  private endValue(
    { flow, field, isObject }: Group,
    { kind, text, type }: NonNullable<Group['value']>,
  ): void {
    if (kind === 'listtext' || kind === 'pntext') flow.number = text;
    else if (kind === 'revtbl') this.revisers = text.split(';').map((name) => name.trim());
    else if (kind === 'atnauthor') this.commenter = text.trim();
    else if (kind === 'fldinst' && field) field.code += text;
    else if (kind === 'ffl') field?.choices.push(text);
    else if (kind === 'objdata') this.addObject(fromHex(text));
    else if (kind === 'pict' && type && !isObject)
      this.enclosures.picture(type, fromHex(text), this.pictureTwips / TWIPS_PER_POINT);
  }

  /** Eight bytes, then counted strings: its class, its topic, its item, and its data. */
  private addObject(data: Buffer): void {
    const parts: Buffer[] = [];
    for (let at = 8; parts.length < 4 && at + 4 <= data.length; at += 4 + data.readUInt32LE(at))
      parts.push(data.subarray(at + 4, at + 4 + data.readUInt32LE(at)));
    const name = parts.at(0)?.toString('latin1').replace(/\0/g, '') ?? 'object';
    const packaged = name === 'Package' && parts.length === 4 ? packagedFile(parts[3]) : undefined;
    if (packaged) this.enclosures.file(packaged.name, packaged.bytes);
    else if (parts.length === 4) this.enclosures.object(name, parts[3]);
    else this.enclosures.warn('A linked object lies outside this file, and was not read.');
  }

  private control(word: string, param?: number): void {
    const { set, value, field } = this.group;
    if (PROPERTY.test(word)) set[word] = param ?? 1;
    else if (word === 'u') {
      this.write(String.fromCharCode(param ?? 0));
      this.standIns = set.uc ?? 1;
    } else if (CHARACTERS.has(word)) this.write(CHARACTERS.get(word) ?? '');
    else if (word === 'plain')
      this.group.set = {
        uc: set.uc,
        intbl: set.intbl,
        itap: set.itap,
        s: set.s,
        outlinelevel: set.outlinelevel,
      };
    else if (word === 'pard') set.intbl = set.itap = set.s = set.outlinelevel = undefined;
    else if (word === 'deff') this.defaultFont = param;
    else if (word === 'mac') this.page = 10000;
    else if (word === 'ansicpg' && param) {
      if (isKnownPage(param)) this.page = param;
      else this.enclosures.warn(`Its code page ${param} is not known, so letters with accents may be wrong.`);
    } else if (word === 'fcharset') this.font().page = CHARSET_PAGES[param ?? 0];
    else if (word === 'picwgoal') this.pictureTwips = param ?? 0;
    else if (word === 'ffres' && field && param !== 25) field.chosen = param;
    else if (word === 'ffdefres' && field) field.chosen ??= param;
    else if (value) value.type ??= PICTURE_TYPES.get(word);
    else this.lay(word);
  }

  private lay(word: string): void {
    const { flow, set } = this.group;
    if (/^(par|sect|page|\r|\n)$/.test(word)) {
      const isHeading = (set.outlinelevel ?? 9) < 9 || (set.s !== undefined && this.headingStyles.has(set.s));
      if ((set.itap ?? 0) > 1) flow.line.add('\n');
      else flow.endParagraph(Boolean(set.intbl), isHeading ? 'heading' : undefined);
    } else if (word === 'cell') flow.endCell();
    else if (word === 'nestcell') flow.endInnerCell();
    else if (word === 'nestrow') flow.endInnerRow();
    else if (word === 'row') flow.endRow();
    else if (word === 'trowd') [flow.merges, flow.isHeaderRow] = [[], false];
    else if (word === 'trhdr') flow.isHeaderRow = true;
    else if (word === 'clvmrg') this.isMerged = true;
    else if (word === 'cellx') {
      flow.merges.push(this.isMerged);
      this.isMerged = false;
    }
  }
}

function fromHex(text: string): Buffer {
  return Buffer.from(text.replace(/\s/g, ''), 'hex');
}
