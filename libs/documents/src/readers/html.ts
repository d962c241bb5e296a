import { DomUtils } from 'htmlparser2';
import { readChatPage } from '../chats/html-chats';
import { parseDate } from '../metadata/dates';
import { addHtml, textOf } from '../text/add-html';
import { label } from '../text/clean';
import { decode } from '../text/decode';
import { parseHtml, type HtmlDocument } from '../text/parse-html';
import { TextBuilder } from '../text/text-builder';
import type { Extraction, Origin, SourceFile } from '../types';

const DATE_NAMES = ['article:published_time', 'datepublished', 'date', 'dc.date', 'dcterms.date', 'pubdate'];
const SOURCE_NAMES = ['og:site_name', 'dc.publisher', 'author', 'dc.creator'];

export async function read({ bytes }: SourceFile): Promise<Extraction> {
  const page = parseHtml(await decode(bytes));
  const chat = readChatPage(page);
  if (chat) return chat;
  const builder = new TextBuilder();
  addHtml(builder, page);
  return builder.finish(declaredOrigin(page));
}

function declaredOrigin(page: HtmlDocument): Origin {
  const metas = new Map(
    DomUtils.getElementsByTagName('meta', page).map(({ attribs }) => [
      (attribs.property ?? attribs.name ?? attribs.itemprop ?? '').toLowerCase(),
      attribs.content,
    ]),
  );
  const first = (names: string[]): string | undefined => names.map((name) => metas.get(name)).find(Boolean);
  const [title] = DomUtils.getElementsByTagName('title', page, true, 1);
  const [time] = DomUtils.getElementsByTagName('time', page, true, 1);
  return {
    title: label(first(['og:title']) ?? (title && textOf(title))),
    date: parseDate(first(DATE_NAMES) ?? time?.attribs.datetime ?? ''),
    source: label(first(SOURCE_NAMES)),
  };
}
