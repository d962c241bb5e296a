import { Lexer, type Tokens } from 'marked';
import { readChatText } from '../chats/text-chats';
import { parseDate } from '../metadata/dates';
import { addTable } from '../tables/add-table';
import { clean, label } from '../text/clean';
import { decode } from '../text/decode';
import { countLines, TextBuilder } from '../text/text-builder';
import type { Extraction, Origin, SourceFile } from '../types';

const FRONT_MATTER = /^---[ \t]*\n(?:[\w-]+:.*\n|[ \t#-].*\n){1,100}?---[ \t]*\n/;
/** Front matter that says only where the text is from becomes the passages' origin, and is no passage itself. */
const ONLY_ORIGIN = /^---\s*\n((title|date|source|author|url):.*\n)+---\s*$/;

/** Keeps the Markdown as it was typed; only tables are spelled out row by row. */
export async function read({ bytes }: SourceFile): Promise<Extraction> {
  const source = clean(await decode(bytes));
  const chat = readChatText(source);
  if (chat) return chat;
  const frontMatter = FRONT_MATTER.exec(source)?.[0] ?? '';
  const builder = new TextBuilder();
  let kept = 0;
  let line = 1;
  const keepUntil = (end: number, title?: string): void => {
    const text = source.slice(kept, end);
    if (title === undefined) builder.prose(text, { line });
    else builder.heading(text, { line }, title);
    line += countLines(text);
    kept = end;
  };

  if (ONLY_ORIGIN.test(frontMatter)) {
    builder.skip(frontMatter);
    [kept, line] = [frontMatter.length, 1 + countLines(frontMatter)];
  }
  let cursor = frontMatter.length;
  for (const token of new Lexer().blockTokens(source.slice(cursor), [])) {
    const start = source.indexOf(token.raw, cursor);
    if (start < 0) continue;
    cursor = start + token.raw.length;
    if (token.type !== 'heading' && token.type !== 'table') continue;
    keepUntil(start);
    if (token.type === 'heading') {
      keepUntil(cursor, (token as Tokens.Heading).text.replace(/[*`]/g, ''));
    } else if ((token as Tokens.Table).rows.length > 0) {
      addMarkdownTable(builder, token as Tokens.Table, line);
      line += countLines(token.raw);
      kept = cursor;
    }
  }
  keepUntil(source.length);
  return builder.finish(declaredOrigin(frontMatter));
}

function declaredOrigin(frontMatter: string): Origin {
  const field = (name: string): string | undefined =>
    label(
      new RegExp(`^${name}:[ \\t]*(["']?)(.*)\\1[ \\t]*$`, 'm')
        .exec(frontMatter)?.[2]
        .replace(/\\(["\\])/g, '$1'),
    );
  return {
    title: field('title'),
    date: parseDate(field('date') ?? ''),
    source: field('source') ?? field('author'),
  };
}

function addMarkdownTable(builder: TextBuilder, table: Tokens.Table, headerLine: number): void {
  const rows = table.rows.map((cells, index) => ({
    cells: cells.map((cell) => cell.text),
    place: { row: index + 2, line: headerLine + index + 2 },
  }));
  const names = table.header.map((cell) => cell.text);
  addTable(builder, rows, names);
}
