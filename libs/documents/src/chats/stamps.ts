import { parseDate, type DateOrder } from '../metadata/dates';

/** What phones write for the two halves of a day. */
const MORNING = String.raw`a\.?\s?m\.?|vorm\.|morgens|vormittags|ÖÖ|ص|오전|上午|早上|清晨|凌晨|午前|π\.μ\.|SA|PG|in the morning|da manhã|da madrugada|de la mañana`;
const AFTERNOON = String.raw`p\.?\s?m\.?|nachm\.|mittags|nachmittags|abends|ÖS|م|오후|下午|中午|晚上|傍晚|午後|μ\.μ\.|CH|PTG|in the afternoon|in the evening|da tarde|da noite|de la tarde|de la noche`;
const NIGHT = 'nachts|at night';
const HALF = `(?:${MORNING}|${AFTERNOON}|${NIGHT})`;
const DAY = String.raw`\p{Nd}{1,4}\u200f?[-/.] ?\p{Nd}{1,2}\u200f?[-/.] ?\p{Nd}{1,4}`;
const CLOCK = String.raw`(?:${HALF}\s?)?\p{Nd}{1,2}[:.]\p{Nd}{2}(?:[:.]\p{Nd}{2})?(?:\s?${HALF})?`;
const STAMP = String.raw`${DAY}\.?(?: г\.)?[,،]? (?:\p{L}{1,4}\.? (?:las? )?)??${CLOCK}`;
const MARKS = String.raw`[\u200e\u200f\u202a-\u202e]*`;

/** The time that opens a message: Android's, an iPhone's, an old iPhone's, or one copied from the desktop. */
export const LINE_STAMP = new RegExp(
  String.raw`^${MARKS}(?:(${STAMP})(?: [-–] |: )|\[(${STAMP}|${CLOCK}, ${DAY})\] )${MARKS}`,
  'gimu',
);

const [DAY_PART, CLOCK_PART] = [DAY, String.raw`(\d\d?)[:.](\d\d)(?:[:.](\d\d))?`].map(
  (part) => new RegExp(part, 'u'),
);
const [IS_MORNING, IS_AFTERNOON, IS_NIGHT] = [MORNING, AFTERNOON, NIGHT].map(
  (words) => new RegExp(String.raw`(?<!\p{L})(?:${words})(?!\p{L})`, 'iu'),
);
const BUDDHIST_ERA = 543;

/** The dates of a chat's messages. Where day and month could be either way round, only time running forwards settles it. */
export function readStamps(stamps: string[]): { dates: (string | undefined)[]; warning?: string } {
  const parts = stamps.map(partsOf);
  const [dayFirst, monthFirst] = (['day-first', 'month-first'] as const).map((order) => {
    const days = new Map([...new Set(parts.map(({ day }) => day))].map((day) => [day, dayIn(day, order)]));
    return parts.map(({ day, clock }) => days.get(day)?.concat(clock));
  });
  const [dayFaults, monthFaults] = [dayFirst, monthFirst].map(faultsOf);
  const isDotted = parts[0].day.includes('.');
  const settled =
    dayFaults === monthFaults && !isDotted ? undefined : dayFaults <= monthFaults ? dayFirst : monthFirst;
  const dates = settled ?? dayFirst.map((date, index) => (date === monthFirst[index] ? date : undefined));
  const undated = dates.indexOf(undefined);
  if (undated < 0) return { dates };
  const fault =
    settled || !dayFirst[undated] ? 'is no date that can be read' : 'could have the day or the month first';
  return { dates, warning: `"${parts[undated].day}" ${fault}, so messages like that one have no date.` };
}

function partsOf(written: string): { day: string; clock: string } {
  // The digits of Arabic, Persian and Indian scripts each start at a code that ends in 0 or 6.
  const stamp = written.replaceAll('\u200f', '').replace(/(?!\d)\p{Nd}/gu, (digit) => {
    const code = digit.charCodeAt(0);
    return String((code & 15) - (code > 0x900 && code < 0xe00 ? 6 : 0));
  });
  const day = DAY_PART.exec(stamp)?.[0] ?? '';
  const rest = stamp.replace(day, ' ');
  const [, hour = '0', minute = '00', second = '00'] = CLOCK_PART.exec(rest) ?? [];
  const onDial = Number(hour) % 12;
  const isLate = IS_AFTERNOON.test(rest) || (IS_NIGHT.test(rest) && onDial > 5);
  // Noon is 11 to 1 in Chinese.
  const isEarly = IS_MORNING.test(rest) || IS_NIGHT.test(rest);
  const hours = isLate && !/中午\s?11/.test(rest) ? onDial + 12 : isEarly ? onDial : Number(hour);
  const clock =
    hours < 24 && Number(minute) < 60 && Number(second) < 60
      ? `T${String(hours).padStart(2, '0')}:${minute}:${second}`
      : '';
  return {
    day: day.replaceAll(' ', '').replace(/\b25\d\d\b/, (year) => String(Number(year) - BUDDHIST_ERA)),
    clock,
  };
}

/** Undefined where the date does not exist in this order, or is of another calendar. */
function dayIn(day: string, order: DateOrder): string | undefined {
  const [first, second] = day.split(/\D/);
  const month = first.length < 4 && order === 'month-first' ? first : second;
  const date = Number(month) <= 12 ? parseDate(day, order) : undefined;
  return date && date >= '1990' ? date : undefined;
}

/** A day that does not exist rules an order out. A day before the last one only speaks against it. */
function faultsOf(dates: (string | undefined)[]): number {
  return dates.reduce((faults, date, index) => {
    if (!date) return faults + dates.length;
    return faults + Number(date.slice(0, 10) < (dates[index - 1] ?? '').slice(0, 10));
  }, 0);
}
