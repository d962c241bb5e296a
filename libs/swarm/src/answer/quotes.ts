import type { Quote } from '@trails/contracts';
import { hasCapital, ROW, SENTENCE_END, type Span, splitAfter, Tokenizer, wordOf } from '@trails/graph';
import { readingAtEnd } from '../scoring/corridor-features';
import type { Chain } from '../terrain/chain';
import type { Terrain } from '../terrain/terrain';

const LONGEST_QUOTE = 300;
const SHORTEST_ALONE = 80;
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

/** A span of a text as a quote: all of it if that is short enough, and otherwise its start. */
export function quotable(text: string, span: Span): Span {
  return trimmed(text, fitted(text, span, { start: span.start, end: span.start + 1 }, LONGEST_QUOTE));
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
  return { text, units: splitAfter(text, isRow(terrain, chain) ? CELL_END : SENTENCE_END) };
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
  const tokenizer = new Tokenizer();
  const ends = units.map(({ start, end }) => (tokenizer.add(text.slice(start, end)), tokenizer.tokenCount));
  const { tokens, terms, spellings } = tokenizer.finish();
  const stems = question.cues.map((cue) => [cue.key, ...(cue.forms ?? [])]);
  const keywords = terms.map((term) => stems.findIndex((forms) => forms.includes(term)));
  const worthOf = (keyword: number): number =>
    question.worths[keyword] >> Number(Boolean(previous?.holds[keyword]) || question.cues[keyword].named);
  let best = { merit: -1, words: { start: 0, end: 0 } };
  units.forEach((unit, place) => {
    const held = new Map<number, string>();
    let offers = false;
    for (let first = ends[place - 1] ?? 0, at = first; at < ends[place]; at++) {
      const word = wordOf(tokens[at]);
      if (keywords[word] >= 0) held.set(keywords[word], spellings[word]);
      else if (terms[word] !== '')
        offers ||=
          wants === 'anything' ||
          (wants === 'name' ? at > first && hasCapital(tokens[at]) : /\d/.test(terms[word]));
    }
    const merit = [...held.keys()].reduce((sum, keyword) => sum + worthOf(keyword), 0) >> Number(!offers);
    if (merit <= best.merit) return;
    const anchor = [...held].sort(([left], [right]) => worthOf(right) - worthOf(left)).at(0)?.[1] ?? '';
    const start = Math.max(unit.start, text.indexOf(anchor, unit.start));
    best = { merit, words: { start, end: start + Math.max(1, anchor.length) } };
  });
  return best.words;
}

/** It never ends between the halves of one character. */
function trimmed(text: string, { start, end }: Span): Span {
  while (start < end && /[\s\udc00-\udfff]/.test(text[start])) start++;
  while (end > start && /[\s;\ud800-\udbff]/.test(text[end - 1])) end--;
  return { start, end };
}
