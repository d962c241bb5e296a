import { words } from './column-words';

const DATE_WORD =
  /\b(date|datetime|timestamp|time(?= *$)|sent|published|created|when|datum|fecha)\b|дата|日期/;
/** These date a person or a deadline, and not the record. */
const OTHER_DATE = /birth|death|expir|\b(due|start|end|issue|discharge|hire|dob)\b/;
const SOURCE = /^(source|outlet|publisher|publication|author|sender|reported by)$/;

/** The columns whose name says that they hold the date of the row, leftmost first. */
export function dateColumns(names: string[]): number[] {
  return names.flatMap((name, column) =>
    DATE_WORD.test(words(name)) && !OTHER_DATE.test(words(name)) ? [column] : [],
  );
}

/** The column of the row's author or outlet, or -1. "From" may be a place, so it counts only in a list of mail. */
export function sourceColumn(names: string[]): number {
  const plain = names.map(words);
  const named = plain.findIndex((name) => SOURCE.test(name));
  return named < 0 && plain.includes('subject') ? plain.indexOf('from') : named;
}
