export interface Level {
  start: number;
  /** As Word names it: `decimal`, `lowerRoman`. */
  format?: string;
  /** `%1.%2` stands for the counts of the first and second levels. */
  pattern: string;
  /** Shows every level in figures. */
  isLegal?: boolean;
  /** Goes on counting after a higher level. */
  neverRestarts?: boolean;
}

const MAX_LEVEL = 9;
const MAX_SPELLED = 4000;
const LATIN = 'abcdefghijklmnopqrstuvwxyz';
const RUSSIAN = 'абвгдежзиклмнопрстуфхцчшщыэюя';
const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});

function roman(count: number): string {
  const numeral = ROMAN.find(([, worth]) => worth <= count);
  return numeral ? numeral[0] + roman(count - numeral[1]) : '';
}

/** A format that is not known is given in figures. */
function spell(count: number, format = ''): string {
  if (format === 'none' || format === 'bullet') return '';
  if (format === 'decimalZero') return String(count).padStart(2, '0');
  if (!(count > 0 && count < MAX_SPELLED) || !/Letter|Roman|russian/.test(format)) return String(count);
  const letters = format.startsWith('russian') ? RUSSIAN : LATIN;
  const text = format.endsWith('Roman')
    ? roman(count)
    : letters[(count - 1) % letters.length].repeat(Math.ceil(count / letters.length));
  return /upper/i.test(format) ? text.toUpperCase() : text;
}

/** Counts the items of a list with several levels. Files store the rule, and not the numbers. */
export class NumberedList {
  private readonly counts: (number | undefined)[] = [];

  restart(level: number, start: number): void {
    if (level >= 0 && level <= MAX_LEVEL) this.counts[level] = start - 1;
  }

  next(level: number, levelAt: (level: number) => Level | undefined): string {
    const own = level >= 0 && level <= MAX_LEVEL ? levelAt(level) : undefined;
    if (!own) return '';
    const { counts } = this;
    for (let above = 0; above < level; above++) counts[above] ??= levelAt(above)?.start ?? 1;
    counts[level] = (counts[level] ?? own.start - 1) + 1;
    for (let below = level + 1; below < counts.length; below++)
      if (!levelAt(below)?.neverRestarts) counts[below] = undefined;
    return own.pattern.replace(/%(10|\d)/g, (_, place: string) =>
      spell(counts[Number(place) - 1] ?? 1, own.isLegal ? 'decimal' : levelAt(Number(place) - 1)?.format),
    );
  }
}
