import { CLOCKS, NOON } from './clock-rules';
import { FIGURE_DATES, MONTH_DATES } from './date-rules';
import type { Meaning, Mention, Rule, Spot } from './mention';
import { AGO, RELATIVE_DATES } from './relative-rules';

/** One quick scan finds where a time may start, so that the rules are tried in few places. */
const OPENING =
  /\b(?:(\d)(?<![$€£#/]\d|\d[.,:]\d)(?!\d{4}|\d*(?:%|,\d{3}\b))|(Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec|JAN|FEB|MA[RY]|APR|JU[NL]|AUG|SEP|OCT|NOV|DEC)|[Yy]esterday|[Tt]o(?:day|night|morrow)|(?:[Tt]his|[Ll]ast|[Nn]ext)\s|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|noon|midday|ago\b)|(?<=\dT)(\d)/g;
const FIGURE_RULES = [...CLOCKS, ...FIGURE_DATES, AGO];
const WORD_RULES = [...RELATIVE_DATES, NOON];
const PART_OF_A_CODE = /(?:[$€£#/@_=]|\d[.,:]|[A-Za-z]-)$/;
const ROUGHLY =
  /\b(?:about|around|approximately|roughly|circa|(?:shortly|just) (?:before|after)|early|late|mid)[\s-]+$/i;
const AHEAD =
  /\b(?:will|shall|going to|scheduled|plan(?:s|ned|ning)?|due|expect(?:s|ed)?|upcoming|please|let['’]s|can|need to)\b|['’]ll\b/i;
/** Only a record that is not cut into passages, such as a dump of figures, has more. */
const MOST_TRIES = 2000;
const JUST_TOLD = /\b(?!scheduled|planned|expected|needed)(?:said|told|[a-z]{3,}ed)\s+(?:on\s+)?$/;
const REACH = { words: 32, sentence: 160 };

/** Most matches come to nothing, so what stands around one is cut out only when a rule asks. */
class Surroundings implements Spot {
  end = 0;

  constructor(
    readonly text: string,
    private readonly start: number,
    readonly today?: string,
  ) {}

  /** The mark keeps a cut from looking like the start of a line. */
  get before(): string {
    const { text, start } = this;
    return start > REACH.words ? `…${text.slice(start - REACH.words, start)}` : text.slice(0, start);
  }

  get after(): string {
    return this.text.slice(this.end, this.end + REACH.words);
  }

  looksAhead(): boolean {
    const { text, start, before } = this;
    // In "he warned Monday that prices will rise", only the warning is dated.
    if (JUST_TOLD.test(before)) return false;
    const opening = text
      .slice(Math.max(0, start - REACH.sentence), start)
      .split(/[.!?]\s/)
      .at(-1);
    return AHEAD.test(`${opening}${text.slice(start, start + REACH.sentence).split(/[.!?]\s/, 1)[0]}`);
  }
}

/** Every mention has the same fields in the same order, which makes the later steps several times faster. */
function toMention(meaning: Meaning, start: number, end: number, isRough: boolean): Mention {
  const { date, until, clock, untilClock, partOfDay, isStamp, assumption } = meaning;
  const isApproximate = meaning.isApproximate ?? isRough;
  return { start, end, date, until, clock, untilClock, partOfDay, isApproximate, isStamp, assumption };
}

function readAt(text: string, start: number, rules: Rule[], today?: string): Mention | undefined {
  const spot = new Surroundings(text, start, today);
  for (const [pattern, read] of rules) {
    pattern.lastIndex = start;
    const match = pattern.exec(text);
    if (!match) continue;
    spot.end = start + match[0].length;
    const meaning = read(match, spot);
    if (!meaning) continue;
    const { before } = spot;
    const isRough = ROUGHLY.test(before);
    return PART_OF_A_CODE.test(before) && !isRough ? undefined : toMention(meaning, start, spot.end, isRough);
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
