import type { Quote } from '@trails/contracts';
import { hasCapital, ROW, tokenize, wordOf } from '@trails/graph';
import { readingAtEnd } from '../scoring/corridor-features';
import type { Chain } from '../terrain/chain';
import type { Terrain } from '../terrain/terrain';

interface Span {
  start: number;
  end: number;
}

const LONGEST_QUOTE = 300;
const SHORTEST_ALONE = 80;
/** After a full stop that ends no initial or title, or at a line break that is not just the width of a page. */
const SENTENCE_END =
  /(?<!\b(?:\p{Lu}|Mrs?|Ms|Dr|St|Inc|No|vs))[.!?]["”’')]*\s+(?!\p{Ll})|[。！？]|\n\s*\n|(?<=^.{0,50})\n/gmu;
const CELL_END = /; |\n/g;

/** The words of a chain's last fragment that answer: the sentence that a model read them in, or else the best by keywords. */
export function quoteOf(terrain: Terrain, chain: Chain): Quote {
  const { text, units } = unitsOf(terrain, chain);
  const reading = readingAtEnd(terrain, chain);
  const words = reading && reading.end > reading.start ? reading : bestWords(terrain, chain, text, units);
  const own = {
    start: units.findLast(({ start }) => start <= words.start)?.start ?? 0,
    end: units.find(({ end }) => end >= words.end)?.end ?? text.length,
  };
  // A cell or a few words mean little alone.
  const isBare = isRow(terrain, chain) || own.end - own.start < SHORTEST_ALONE;
  const { start, end } = trimmed(
    text,
    fitted(text, isBare ? widened(units, own, LONGEST_QUOTE) : own, words, LONGEST_QUOTE),
  );
  return {
    text: text.slice(start, end),
    fragmentId: terrain.graph.fragments.id(chain.place.fragment),
    start,
    end,
  };
}

/** The part of a chain's last fragment, up to a length, that lies around its best sentence or cell. */
export function excerptOf(terrain: Terrain, chain: Chain, length: number): Span {
  const { text, units } = unitsOf(terrain, chain);
  if (text.length <= length) return { start: 0, end: text.length };
  const words = bestWords(terrain, chain, text, units);
  const own = units.find(({ end }) => end > words.start)!;
  return trimmed(text, fitted(text, widened(units, own, length), words, length));
}

function isRow({ graph }: Terrain, { place }: Chain): boolean {
  return graph.fragments.shapes[place.fragment] === ROW;
}

function unitsOf(terrain: Terrain, chain: Chain): { text: string; units: Span[] } {
  const { text } = terrain.graph.fragments.passage(chain.place.fragment);
  return { text, units: split(text, isRow(terrain, chain) ? CELL_END : SENTENCE_END) };
}

/** Takes in the units on either side in turn, for as long as they fit. */
function widened(units: Span[], { start, end }: Span, length: number): Span {
  let before = units.findLastIndex((unit) => unit.end <= start);
  let after = units.findLastIndex((unit) => unit.start < end) + 1;
  for (let grows = true; grows;) {
    grows = false;
    if (after < units.length && units[after].end - start <= length) [end, grows] = [units[after++].end, true];
    if (before >= 0 && end - units[before].start <= length) [start, grows] = [units[before--].start, true];
  }
  return { start, end };
}

function split(text: string, boundary: RegExp): Span[] {
  const ends = [
    ...Array.from(text.matchAll(boundary), (found) => found.index + found[0].length),
    text.length,
  ];
  return ends.map((end, at) => ({ start: ends[at - 1] ?? 0, end })).filter(({ start, end }) => end > start);
}

/** A span, or as much of it around some words as fits. */
function fitted(text: string, { start: first, end: last }: Span, words: Span, length: number): Span {
  if (last - first <= length) return { start: first, end: last };
  const spare = Math.max(0, length - (words.end - words.start));
  const start = Math.max(first, Math.min(words.start - (spare >> 1), last - length));
  const end = Math.min(last, start + length);
  const [nextSpace, lastSpace] = [text.indexOf(' ', start), text.lastIndexOf(' ', end)];
  return {
    start: start > first && nextSpace >= 0 && nextSpace < words.start ? nextSpace : start,
    end: end < last && lastSpace >= Math.min(words.end, end - length / 10) ? lastSpace : end,
  };
}

/** A word that the chain had before counts half, and a sentence with nothing but the question's words answers nothing. */
function bestWords({ question, manifest }: Terrain, { previous }: Chain, text: string, units: Span[]): Span {
  const { wants } = manifest.asking;
  const stems = question.cues.map((cue) => [cue.key, ...(cue.forms ?? [])]);
  let best = { merit: -1, words: { start: 0, end: 0 } };
  for (const unit of units) {
    const { tokens, terms, spellings } = tokenize(text.slice(unit.start, unit.end));
    let [merit, heaviest, anchor] = [0, 0, ''];
    stems.forEach((forms, at) => {
      const word = terms.findIndex((term) => forms.includes(term));
      const worth =
        word < 0 ? 0 : question.worths[at] >> Number(Boolean(previous?.holds[at]) || question.cues[at].named);
      merit += worth;
      if (worth > heaviest) [heaviest, anchor] = [worth, spellings[word]];
    });
    const offers = tokens.some((token, at) => {
      const term = terms[wordOf(token)];
      if (term === '' || stems.some((forms) => forms.includes(term))) return false;
      return wants === 'anything' || (wants === 'name' ? at > 0 && hasCapital(token) : /\d/.test(term));
    });
    if (!offers) merit >>= 1;
    const start = Math.max(unit.start, text.indexOf(anchor, unit.start));
    if (merit > best.merit) best = { merit, words: { start, end: start + Math.max(1, anchor.length) } };
  }
  return best.words;
}

/** It never ends between the halves of one character. */
function trimmed(text: string, { start, end }: Span): Span {
  while (start < end && /[\s\udc00-\udfff]/.test(text[start])) start++;
  while (end > start && /[\s;\ud800-\udbff]/.test(text[end - 1])) end--;
  return { start, end };
}
