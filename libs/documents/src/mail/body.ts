import { addHtml } from '../text/add-html';
import { clean } from '../text/clean';
import { TextBuilder } from '../text/text-builder';

/** The words that one version of a body may lack, as a share of the other's, before it counts as another text. */
const OTHER_TEXT_SHARE = 0.3;
const RICHER_SHARE = 0.05;
const STUB_CHARS = 400;
const STUB = /html|browser|navigat|mime|viewer|client|reader|plain.text|online/i;

export interface Body {
  html?: string;
  text: string;
  /** A plain version that says something else than the HTML one. */
  rival?: string;
}

/** The plain version, unless the HTML one has tables to keep or says more. */
export function chooseBody(plain = '', html?: string): Body {
  const text = clean(plain).trim();
  if (!html || !text) return { html, text };
  const builder = new TextBuilder();
  addHtml(builder, html);
  const [shown, typed] = [wordsOf(builder.finish().text), wordsOf(text)];
  const isStub = text.length < STUB_CHARS && STUB.test(text);
  const addsFigure = lacksFigure(new Set(text.match(/\d+/g)), shown);
  const isRicher = lacks(typed, shown, isStub ? 0 : RICHER_SHARE) || addsFigure;
  if (!isRicher && !/<table/i.test(html)) return { text };
  const dropsFigure = addsFigure && lacksFigure(shown, typed);
  return {
    html,
    text,
    rival: !isStub && (lacks(shown, typed, OTHER_TEXT_SHARE) || dropsFigure) ? text : undefined,
  };
}

function wordsOf(text: string): Set<string> {
  const withoutLinks = text.replace(/(?:https?|mailto|cid):\S+/g, '');
  return new Set(withoutLinks.toLowerCase().match(/\d+|\p{L}+/gu));
}

function lacksFigure(words: Set<string>, wanted: Set<string>): boolean {
  return [...wanted].some((word) => /^\d{3}/.test(word) && !words.has(word));
}

function lacks(words: Set<string>, wanted: Set<string>, share: number): boolean {
  return [...wanted].filter((word) => !words.has(word)).length > share * wanted.size;
}
