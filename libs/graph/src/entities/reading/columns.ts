import type { EntityType } from '@trails/contracts';
import { spaced } from '../../segment/row-zones';

/** By a column's last word, so that "Birth country" holds places and "Country code" does not. */
const TYPE_OF_COLUMN: [EntityType, RegExp][] = [
  ['email', /\be ?mail(?: address)?$/],
  ['phone', /\b(?:(?:tele)?phone|mobile|fax|tel|msisdn)(?: number| no)?$/],
  ['account', /\b(?:account|acct|iban|wallet|card)(?: number| no| id)?$/],
  ['address', /^(?:(?:home|street|postal|billing|shipping|registered|mailing) )?address$/],
  ['place', /\b(?:country|city|town|village|county|province|region|birthplace|place of birth)(?: name)?$/],
  ['organisation', /\b(?:company|employer|organi[sz]ation|firm|bank|institution|agency)(?: name)?$/],
  ['person', /\b(?:person|employee|director|officer|manager|driver|witness|suspect|author)(?: name)?$/],
];

export function typeOfColumn(column: string): EntityType | undefined {
  const words = spaced(column).toLowerCase();
  return TYPE_OF_COLUMN.find(([, pattern]) => pattern.test(words))?.[0];
}

/** Whether it holds the address of the row's own person, and not that of a manager, say. */
export function isOwnMailColumn(column: string): boolean {
  return /^(?:(?:work|personal|home) )?e ?mail(?: address)?$/i.test(spaced(column));
}

/** A row's text is "Name: Ines; Post: guard". A cell that itself looks like that is taken for two. */
export function cellsOfRow(text: string): [column: string, value: string][] {
  return text.split(/; (?=[^;:\n]{1,80}: )/).map((cell) => {
    const end = cell.slice(0, 82).indexOf(': ');
    return end < 0 ? ['', cell] : [cell.slice(0, end), cell.slice(end + 2)];
  });
}
