import { DomUtils } from 'htmlparser2';
import { certainDate } from '../conversation/written-date';
import { textOf, type HtmlElement } from '../text/add-html';
import { singleLine } from '../text/clean';
import type { HtmlDocument } from '../text/parse-html';
import type { Extraction } from '../types';
import { extractChats, type Chat, type ChatMessage } from './chat';

/** Facebook's class names, in its exports since 2022 and before. */
const FACEBOOK = {
  message: /(^| )(_a6-g|_2lej)( |$)/,
  sender: /(^| )(_a6-h|_2lek)( |$)/,
  time: /(^| )(_a6-o|_2lem)( |$)/,
  body: /(^| )(_a6-p|_2let)( |$)/,
};

/** A page that Telegram or Facebook exported. Undefined for any other page. */
export function readChatPage(page: HtmlDocument): Extraction | undefined {
  const chat = telegramChat(page) ?? facebookChat(page);
  return chat && extractChats([chat]);
}

function classed(pattern: RegExp, parent: HtmlDocument | HtmlElement): HtmlElement[] {
  return DomUtils.findAll(({ attribs }) => pattern.test(attribs.class ?? ''), parent.children);
}

function lineOf(element: HtmlElement | undefined): string | undefined {
  return (element && singleLine(textOf(element))) || undefined;
}

/** Reads an element and takes it out, so that what is left is the message. */
function take(element: HtmlElement | undefined): string | undefined {
  if (element) DomUtils.removeElement(element);
  return lineOf(element);
}

function telegramChat(page: HtmlDocument): Chat | undefined {
  const elements = classed(/^message (default|service)\b/, page);
  const time = /\bdate details\b/;
  if (!elements.some((element) => classed(time, element)[0]?.attribs.title)) return undefined;
  let sender: string | undefined;
  let author: string | undefined;
  const messages = elements.flatMap((element): ChatMessage | [] => {
    // The lines that only name a day have ids below zero.
    if (/\bservice\b/.test(element.attribs.class))
      return /-\d/.test(element.attribs.id ?? '') ? [] : { text: textOf(element) };
    classed(/\buserpic_wrap\b/, element).forEach(take);
    const [forwarded] = classed(/^forwarded body/, element);
    const stamps = classed(time, element);
    const [date, originalDate] = stamps.map((stamp) => certainDate(stamp.attribs.title ?? textOf(stamp)));
    stamps.forEach(take);
    // A message that follows one by the same person does not name them again.
    if (forwarded) author = take(classed(/^from_name/, forwarded)[0]) ?? author;
    sender = take(classed(/^from_name/, element)[0]) ?? sender;
    classed(/^reply_to\b/, element).forEach(take);
    const notes = classed(/^(media_wrap|reactions)\b/, element).flatMap((part) => describe(part) || []);
    const original = forwarded && { author, date: originalDate };
    return { sender, date, text: withLinks(element), notes, original };
  });
  const title = lineOf(classed(/^text bold/, classed(/^page_header/, page)[0] ?? page)[0]);
  return { title, thread: `Telegram ${title ?? ''}`, messages };
}

function filesIn(element: HtmlElement): string[] {
  const targets = DomUtils.findAll(() => true, element.children).map(
    ({ attribs }) => attribs.href ?? attribs.src ?? '',
  );
  return [...new Set(targets.filter((target) => /^[^#]/.test(target) && !/^data:|_thumb/.test(target)))];
}

function describe(media: HtmlElement): string {
  return [take(media), ...filesIn(media)].filter(Boolean).join(', ');
}

function withLinks(element: HtmlElement): string {
  const text = textOf(element).replace(/\n+/g, '\n');
  const hidden = filesIn(element).filter((target) => !text.includes(target.replace(/^\w+:\/*|\/$/g, '')));
  return [text, ...hidden.map((target) => `[${target}]`)].join('\n');
}

function facebookChat(page: HtmlDocument): Chat | undefined {
  const elements = classed(FACEBOOK.message, page).filter(
    (each) => classed(FACEBOOK.message, each).length === 0,
  );
  const isMessage = (each: HtmlElement): boolean =>
    [FACEBOOK.sender, FACEBOOK.time, FACEBOOK.body].every((part) => classed(part, each).length > 0);
  // Pages of posts and searches have the same boxes, under a sentence in place of a name.
  const named = elements.filter(
    (each) => isMessage(each) && !/\.$/.test(lineOf(classed(FACEBOOK.sender, each)[0]) ?? '.'),
  );
  if (named.length === 0 || named.length < elements.length / 2) return undefined;
  const messages = elements.reverse().map((element) => {
    const sender = take(classed(FACEBOOK.sender, element)[0]);
    const [stamp] = classed(FACEBOOK.time, element);
    const date = certainDate(lineOf(stamp) ?? '');
    if (date) take(stamp);
    return { sender, date, text: withLinks(element) };
  });
  const title = lineOf(DomUtils.getElementsByTagName('title', page, true, 1)[0]);
  return { title, thread: `Facebook ${title ?? ''}`, messages };
}
