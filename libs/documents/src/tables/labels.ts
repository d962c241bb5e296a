import { nameLikeness } from './column-words';
import { columnOf, columnsOf, commonKind, isStressed, kindOf, share, type Row } from './row';

/** What stands above the values where a table of labels and values has a header after all. */
const VALUE_HEADING = /^(values?|details?|answers?|responses?|entry|data|information|description|wert|valeur|valor)$/i;

/** Whether a column names what stands to its right. */
export function isLabelColumn(rows: Row[], column: number): boolean {
  const wide = rows.filter((row) => row.cells[column] && columnsOf(row).length > 1);
  const labels = columnOf(wide, column);
  if (wide.length === 0 || commonKind(labels) !== 'text') return false;
  if (share(labels, (label) => /[:：]$/.test(label)) > 0.5) return true;
  if (wide.length < 2 || (isStressed(wide[0]) && !isStressed(wide[1]))) return false;
  const likeness = share(labels.slice(1), nameLikeness);
  const [, ...heads] = columnsOf(wide[0]).map((at) => wide[0].cells[at]);
  const isBold = wide.every((row) => row.stressed?.[column] && !isStressed(row));
  if (isBold && nameLikeness(heads[0]) < 1 && kindOf(heads[0]) === 'text' && likeness > 0) return true;
  return likeness >= 0.4 && (nameLikeness(labels[0]) > 0 || labels.length > 2);
}

/** The columns of labels in a form, each followed by a column of values. Empty for any other table. */
export function labelColumns(rows: Row[]): number[] {
  const used = [...new Set(rows.flatMap(columnsOf))].sort((a, b) => a - b);
  const labels = used.filter((_, at) => at % 2 === 0);
  if (used.length % 2 === 1 || used.length > 6 || !labels.every((column) => isLabelColumn(rows, column))) return [];
  const [head, ...values] = columnOf(rows, used[1]);
  // "Item, Amount" above "Fee, 12" and "Tax, 3" is an ordinary header.
  const namesFigures = nameLikeness(head) > 0 && values.length > 0 && commonKind(values) === 'figure';
  const isYear = /^(19|20)\d\d$/.test(head) && values.every((value) => kindOf(value) === 'figure');
  const hasColon = /[:：]$/.test(rows[0].cells[used[0]] ?? '');
  return !hasColon && (VALUE_HEADING.test(head) || namesFigures || isYear) ? [] : labels;
}

/** Whether its records run downwards, so that the first row holds their names and not those of columns. */
export function isTransposed(rows: Row[]): boolean {
  const [first, ...others] = columnsOf(rows[0]);
  const heads = others.map((column) => rows[0].cells[column]);
  return (
    isLabelColumn(rows, first) &&
    share(heads, nameLikeness) < 0.5 &&
    !others.every((column) => commonKind(columnOf(rows.slice(1), column)) === 'figure')
  );
}
