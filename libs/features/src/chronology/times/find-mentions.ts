import { CLOCKS, NOON } from './clock-rules';
import { FIGURE_DATES, MONTH_DATES } from './date-rules';
import type { Mention, Rule, Spot } from './mention';
import { AGO, RELATIVE_DATES } from './relative-rules';

/** One quick scan finds where a time may start, so that the rules are tried in few places. */
const OPENING =
  /\b(?:(\d)|(Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec|JAN|FEB|MA[RY]|APR|JU[NL]|AUG|SEP|OCT|NOV|DEC)|[Yy]esterday|[Tt]o(?:day|night|morrow)|(?:[Tt]his|[Ll]ast|[Nn]ext)\s|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|noon|midday|ago\b)|(?<=\dT)(\d)/g;
const FIGURE_RULES = [...CLOCKS, ...FIGURE_DATES, AGO];
const WORD_RULES = [...RELATIVE_DATES, NOON];
const PART_OF_A_CODE = /(?:[$€£#/@_=]|\d[.,:]|[A-Za-z]-)$/;
const ROUGHLY =
  /\b(?:about|around|approximately|roughly|circa|(?:shortly|just) (?:before|after)|early|late|mid)[\s-]+$/i;
const AHEAD =
  /\b(?:will|shall|going to|scheduled|plan(?:s|ned|ning)?|due|expect(?:s|ed)?|upcoming|please|let['’]s|can|need to)\b|['’]ll\b/i;
/** Only a record that is not cut into passages, such as a dump of figures, has more. */
const MOST_TRIES = 2000;
const REACH = { words: 32, sentence: 160 };

function looksAhead(text: string, at: number): boolean {
  const before = text
    .slice(Math.max(0, at - REACH.sentence), at)
    .split(/[.!?]\s/)
    .at(-1);
  return AHEAD.test(`${before}${text.slice(at, at + REACH.sentence).split(/[.!?]\s/, 1)[0]}`);
}

function readAt(text: string, start: number, rules: Rule[], today?: string): Mention | undefined {
  for (const [pattern, read] of rules) {
    pattern.lastIndex = start;
    const match = pattern.exec(text);
    if (!match) continue;
    const end = start + match[0].length;
    // The mark keeps a cut from looking like the start of a line.
    const before = start > REACH.words ? `…${text.slice(start - REACH.words, start)}` : text.slice(0, start);
    if (PART_OF_A_CODE.test(before) && !/\b(?:mid|early|late)-$/i.test(before)) return undefined;
    const after = text.slice(end, end + REACH.words);
    const spot: Spot = { text, before, after, today, looksAhead: () => looksAhead(text, start) };
    const meaning = read(match, spot);
    if (meaning)
      return { ...meaning, start, end, isApproximate: meaning.isApproximate || ROUGHLY.test(before) };
  }
  return undefined;
}

/** The first `limit` dates and times of day in a text, from `from` on. */
export function findMentions(text: string, from: number, limit: number, today?: string): Mention[] {
  const mentions: Mention[] = [];
  OPENING.lastIndex = from;
  for (
    let found, tries = 0;
    mentions.length < limit && tries < MOST_TRIES && (found = OPENING.exec(text));
    tries++
  ) {
    const [word, figure, month, afterT] = found;
    const count =
      word === 'ago'
        ? /[a-z]+\s+[a-z]+\s+$/i.exec(text.slice(Math.max(from, found.index - 20), found.index))
        : null;
    const rules = (figure ?? afterT) ? FIGURE_RULES : month ? MONTH_DATES : WORD_RULES;
    const mention = readAt(text, found.index - (count?.[0].length ?? 0), rules, today);
    if (!mention) continue;
    mentions.push(mention);
    OPENING.lastIndex = mention.end;
  }
  return mentions;
}
