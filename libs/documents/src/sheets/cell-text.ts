import type { CellObject } from '@e965/xlsx';
import { format, getFormatDateInfo, isDateFormat } from 'numfmt';

/** Excel shows 15 significant digits; what lies beyond is the noise of binary fractions. */
const SHOWN_DIGITS = 15;
const DAYS_FROM_1900_TO_1904 = 1462;
const DAYS_IN_YEAR = 366;
const ELAPSED = /\[(h+|m+|s+)]/i;
const OPTIONS = { throws: false, invalid: '', nbsp: false, dateErrorNumber: true };

/** A cell as it is shown, except that dates are written year first: 01/02/24 would not say which is the month. */
export function cellText({ t: type, v: value, w: shown, z: pattern }: CellObject, is1904: boolean): string {
  if (type === 'e' || type === 'b') return shown ?? String(value ?? '');
  if (typeof value !== 'number') return typeof value === 'string' ? value : '';
  const plain = String(Number.isInteger(value) ? value : Number(value.toPrecision(SHOWN_DIGITS)));
  if (typeof pattern !== 'string' || pattern === 'General' || pattern === '@') return plain;
  if (isDateFormat(pattern) && !ELAPSED.test(pattern) && value >= 0) {
    const { year, month, day } = getFormatDateInfo(pattern);
    if (year || month || day || value > DAYS_IN_YEAR) {
      const serial = value + (is1904 ? DAYS_FROM_1900_TO_1904 : 0);
      return format('yyyy-mm-dd hh:mm:ss', serial, OPTIONS).replace(' 00:00:00', '');
    }
  }
  // A format can hide its number altogether.
  // The country beside a currency's sign does not change the separators that Excel shows.
  const text = format(pattern.replace(/(\[\$[^\]-]+)-[^\]]*/g, '$1'), value, OPTIONS).trim();
  return /[^\s#]/.test(text) ? text : plain;
}
