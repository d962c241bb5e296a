import type { CaseResult } from '../cases/evaluate-cases';
import { CASE_MEASURES, type Tallies, type Tally } from '../cases/measures';
import { wilsonInterval } from '../scoring/statistics';
import { span, table } from './markdown';

const percent = (share: number): string => (100 * share).toFixed(0);

function describe([hits, outOf]: Tally): string {
  if (outOf === 0) return '';
  return `${percent(hits / outOf)} (${span(wilsonInterval(hits / outOf, outOf), percent)}), ${hits} of ${outOf}`;
}

/** One table for each case: per cent, its 95% interval, and the counts. */
export function caseTables(results: CaseResult[]): string[] {
  return [...new Set(results.map(({ name }) => name))].map((name) => {
    const own = results.filter((result) => result.name === name);
    const measures = Object.keys(CASE_MEASURES) as (keyof Tallies)[];
    const rows = measures.map((measure) => [
      measure,
      ...own.map(({ tallies }) => describe(tallies[measure])),
    ]);
    return table(
      [name, ...own.map(({ method }) => method)],
      rows.filter((cells) => cells.slice(1).some(Boolean)),
    );
  });
}
