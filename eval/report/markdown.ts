import type { Interval } from '../scoring/statistics';

export const NOT_RUN = 'not run';

/** Padded, so that it reads in a terminal too. The first column is the label; the others are figures. */
export function table(header: string[], rows: string[][]): string {
  const widths = header.map((_, column) =>
    Math.max(3, ...[header, ...rows].map((row) => row[column].length)),
  );
  const line = (cells: string[]): string =>
    `| ${cells.map((cell, at) => (at === 0 ? cell.padEnd(widths[at]) : cell.padStart(widths[at]))).join(' | ')} |`;
  const rule = widths.map((width, at) => '-'.repeat(width - 1) + (at === 0 ? '-' : ':'));
  return [header, rule, ...rows].map(line).join('\n');
}

export function points(share: number): string {
  return (share * 100).toFixed(1);
}

export function signedPoints(difference: number): string {
  return (difference > 0 ? '+' : '') + points(difference);
}

export function span([low, high]: Interval, format = points): string {
  return `${format(low)} to ${format(high)}`;
}

export function pValue(p: number): string {
  return p < 0.001 ? '<0.001' : p.toFixed(3);
}
