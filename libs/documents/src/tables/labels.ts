import { nameLikeness } from './column-words';
import { columnOf, columnsOf, commonKind, isStressed, kindOf, share, type Row } from './row';

/** What stands above the values where a table of labels and values has a header after all. */
const VALUE_HEADING =
  /^(values?|details?|answers?|responses?|entry|data|information|description|wert|valeur|valor)$/i;

/** Whether a column names what stands to its right. */
export function isLabelColumn(rows: Row[], column: number): boolean {
  const wide = rows.filter((row) => row.cells[column] && columnsOf(row).length > 1);
  const labels = columnOf(wide, column);
  if (wide.length === 0 || commonKind(labels) !== 'text') return false;
  if (share(labels, (label) => /[:：]$/.test(label)) > 0.5) return true;
  if (wide.length < 2) return false;
  const scores = labels.slice(1).map(nameLikeness);
  const [, ...heads] = columnsOf(wide[0]).map((at) => wide[0].cells[at]);
  // A table's style sets off its first row whatever that holds.
  if (isStressed(wide[0]) && !isStressed(wide[1]))
    return nameLikeness(labels[0]) > 0 && share(scores, Number) > 0.7 && !heads.some(nameLikeness);
  const isBold = wide.every((row) => row.stressed?.[column] && !isStressed(row));
  if (isBold && heads.length % 2 === 1 && nameLikeness(heads[0]) < 1) return true;
  // A list of firms is full of "Company" and "Bank", but none of them is that word alone.
  const isNamed = share(scores, Number) >= 0.4 && share(scores, (score) => score > 0.5) >= 0.25;
  return isNamed && (nameLikeness(labels[0]) > 0 || labels.length > 2);
}

/** The columns of labels in a form, each followed by a column of values. Empty for any other table. */
export function labelColumns(rows: Row[]): number[] {
  const used = [...new Set(rows.flatMap(columnsOf))].sort((a, b) => a - b);
  const labels = used.filter((_, at) => at % 2 === 0);
  if (used.length % 2 === 1 || used.length > 6 || !labels.every((column) => isLabelColumn(rows, column)))
    return [];
  const [head, ...values] = columnOf(rows, used[1]);
  // "Item, Amount" above "Fee, 12" and "Tax, 3" is an ordinary header.
  const isName = nameLikeness(head) >= (commonKind(values) === 'figure' ? 0.5 : 1);
  const isYear = /^(19|20)\d\d$/.test(head) && values.every((value) => kindOf(value) === 'figure');
  const hasColon = /[:：]$/.test(rows[0].cells[used[0]] ?? '');
  return !hasColon && (VALUE_HEADING.test(head) || isName || isYear) ? [] : labels;
}

/** Whether its records may run downwards, so that the first row does not name the columns. */
export function isTransposed(rows: Row[]): boolean {
  const [first, ...others] = columnsOf(rows[0]);
  const heads = others.map((column) => rows[0].cells[column]);
  return (
    isLabelColumn(rows, first) &&
    (heads.length === 1 ? !VALUE_HEADING.test(heads[0]) : share(heads, nameLikeness) < 0.5) &&
    !others.every((column) => commonKind(columnOf(rows.slice(1), column)) === 'figure')
  );
}
