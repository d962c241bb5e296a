import type { CellFilter } from '@trails/contracts';

/** The longer signs first. */
const SIGNS: [string, CellFilter['test']][] = [
  ['>=', 'at-least'],
  ['<=', 'at-most'],
  ['!=', 'is-not'],
  ['>', 'above'],
  ['<', 'below'],
  ['=', 'is'],
  ['!', 'lacks'],
];

/** What is typed above each column, as the address holds it: `c2=>100`. */
export const filterName = (column: number): string => `c${column}`;

/** A range is two comparisons: `>100 <200`. A lone `=` finds empty cells. */
export function readFilters(search: URLSearchParams): CellFilter[] {
  return [...search].flatMap(([name, typed]) => {
    if (!/^c\d+$/.test(name)) return [];
    const texts = /^\s*[<>]/.test(typed) ? typed.split(/(?=[<>])/) : [typed];
    return texts.flatMap((text): CellFilter | [] => {
      const [sign, test] = SIGNS.find(([each]) => text.trim().startsWith(each)) ?? ['', 'contains'];
      const value = text.trim().slice(sign.length).trim();
      return value || (sign.endsWith('=') && /^[!=]/.test(sign))
        ? { column: Number(name.slice(1)), test, value }
        : [];
    });
  });
}
