import { twoDigits, yearOf } from './calendar';
import { type Meaning, type Rule, rule, type Spot } from './mention';

/** Abbreviations with one meaning. CST, BST and IST each have several, and stay unknown. */
const ZONES: Record<string, string> = {
  ...{ Z: 'Z', UTC: 'Z', GMT: 'Z', CET: '+01:00', CEST: '+02:00', EET: '+02:00', EEST: '+03:00' },
  ...{ MSK: '+03:00', JST: '+09:00', EST: '-05:00', EDT: '-04:00', MST: '-07:00', MDT: '-06:00' },
  ...{ PST: '-08:00', PDT: '-07:00' },
};
const HALF = String.raw`\s{0,2}([AaPp])(?:\.\s?[Mm]\b\.?|[Mm]\b)`;
const OFFSET = String.raw`[+-](?:0\d|1[0-4]):?(?:00|30|45)`;
// A bare offset follows seconds or a space, since 10:00-11:00 is a span.
const ZONE = String.raw`(?:(?:(?<=:\d\d:\d\d(?:\.\d{1,9})?) ?| (?=[+-]\d{4})| ?(?:UTC|GMT))(${OFFSET})| ?(${Object.keys(ZONES).join('|')})\b(?![+-]\d))?`;

const BEFORE_A_TIME =
  /(?:\b(?:at|for|by|from|to|until|till|between|and|around|about|approximately|before|after|since|um|update[d:,]*|time:)\s+|(?:\d{4}|\d\d?[/.-]\d\d?[/.-]\d\d|day)(?:T|,?\s+)|:\d\d\s?[-–]\s?)$/i;
const OPENS_LINE = /(?:^|\n)\s*[[(*•-]?\s*(?:(?:last\s+)?update[d:,\s]*(?:at\s+)?)?$/i;
const AFTER_A_STAMP = /^\s?(?:[-–—:\]]|update\b)/i;
const LOG_REACH = 1500;

function clockOf(hour: number, minute = '00', second?: string, zone = ''): string | undefined {
  if (hour > 23 || Number(minute) > 59 || Number(second) > 59) return undefined;
  return `${twoDigits(hour)}:${minute}${second || zone ? `:${second ?? '00'}` : ''}${zone}`;
}

function readClock(
  [, hours, minute, second, half, offset, name]: string[],
  { before, after }: Spot,
): Meaning | undefined {
  const isStamp = OPENS_LINE.test(before) && (AFTER_A_STAMP.test(after) || /^\s+\p{Lu}/u.test(after));
  const zone = offset ? `${offset.slice(0, 3)}:${offset.slice(-2)}` : ZONES[name];
  // Otherwise 3:16 may be a verse, a score or a ratio.
  if (
    !half &&
    !zone &&
    !isStamp &&
    !BEFORE_A_TIME.test(before) &&
    !/^\s?(?:[-–]|to)\s?\d\d?:\d\d\s?[ap]/i.test(after)
  )
    return undefined;
  let hour = Number(hours);
  const said =
    half ?? /^\s+(?:in the|this|that|at|last)\s+(morning|afternoon|evening|night)/.exec(after)?.[1];
  const isOpen = !said && !second && /^[1-6]$/.test(hours) && !/\d,?\s+$/.test(before);
  if (half && hour <= 12) hour = (hour % 12) + (/p/i.test(half) ? 12 : 0);
  else if (hour < 12 && (isOpen || (said && said !== 'morning' && (said !== 'night' || hour > 5))))
    hour += 12;
  const clock = clockOf(hour, minute, second, zone);
  return clock ? { clock, isStamp, assumption: isOpen ? 'half-day' : undefined } : undefined;
}

/** "1937 - " opens an entry in a log of one day, or in a history. The other entries, or a date in this one, tell which. */
function isLogOfOneDay(figures: string, { text, end, today }: Spot): boolean {
  if (!today) return false;
  if (figures.length === 3 || Number(figures) < 1500 || Number(figures) > yearOf(today) + 5) return true;
  const stamps = Array.from(
    text.slice(Math.max(0, end - LOG_REACH), end + LOG_REACH).matchAll(/^ {0,4}(\d\d?)(\d\d) ?[-–—:]/gm),
  );
  if (stamps.some(([, , minute]) => Number(minute) > 59)) return false;
  const line = text.slice(end, end + LOG_REACH).split('\n', 1)[0];
  return stamps.some(([, hour]) => Number(hour) < 15) || line.includes(today.slice(0, 4));
}

function readMilitary([, hours, minute, unit]: string[], spot: Spot): Meaning | undefined {
  const { before, after } = spot;
  const isStamp = OPENS_LINE.test(before) && AFTER_A_STAMP.test(after) && !/^\s?-\s?\d/.test(after);
  // "At 1400 Mill Road" and "at 1200 tonnes" are no times.
  const endsPhrase =
    /^(?:[.,;)](?!\d)|\s*$|\s+(?:this|today|yesterday|tomorrow|local|on|in|when|and|with|for|the|an?|we|he|she|they|I)\b)/.test(
      after,
    );
  const isSaid =
    hours.length === 2 &&
    (unit
      ? /\b(?:at|around|about|approximately|by|until)\s+$/i
      : /\bat\s+(?:(?:about|around|approximately)\s+)?$/i
    ).test(before) &&
    (unit || endsPhrase);
  const clock =
    isSaid || (isStamp && (unit || isLogOfOneDay(hours + minute, spot)))
      ? clockOf(Number(hours), minute)
      : undefined;
  return clock ? { clock, isStamp } : undefined;
}

/** Times of day that open with a figure. */
export const CLOCKS: Rule[] = [
  rule(String.raw`(\d\d?):(\d\d)(?::(\d\d)(?:\.\d{1,9})?)?(?![\d]|:\d)(?:${HALF})?${ZONE}`, readClock, ''),
  rule(String.raw`(1[0-2]|0?[1-9])(?:\.?(\d\d)(?:\.(\d\d))?)?${HALF}${ZONE}`, readClock, ''),
  rule(String.raw`(1[0-2]|[1-9])\s+o['’]clock`, readClock),
  rule(String.raw`(\d\d?)(\d\d)(?:\s?(hours|hrs|h))?\b`, readMilitary),
];

export const NOON: Rule = rule(String.raw`(?:noon|midday)\b`, (_, { before }) =>
  BEFORE_A_TIME.test(before) ? { clock: '12:00' } : undefined,
);
