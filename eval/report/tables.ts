import type { Evaluation } from '../evaluate';
import type { PlantedResult } from '../planted/measure-planted';
import type { SetResult } from '../score-set';
import { MEASURE_NAMES, MEASURES } from '../scoring/measures';
import type { PairedDifference } from '../scoring/statistics';
import type { Summary } from '../scoring/summary';
import type { TrailsWorth } from '../trails-worth';
import { caseTables } from './case-tables';
import { NOT_RUN, points, pValue, signedPoints, span, table } from './markdown';

const LEAD_COLUMNS = ["Swarm's lead (95%)", 'Wins / ties / losses'];

export function renderTables(evaluation: Evaluation): string {
  const { settings, sets, trailsWorth, planted, tuning } = evaluation;
  const tuned = tuning ? `tuned on the train splits of ${tuning.sets.join(', ')}` : 'the default';
  const sections = [
    `# Evaluation on ${settings.split} splits`,
    `Percentages; k = ${settings.k}; seeds: ${settings.seeds}. Trails off has noise ${settings.trailsOffNoise}, ${tuned}.`,
    ...(evaluation.cases.length > 0 ? ['## Labelled cases', ...caseTables(evaluation.cases)] : []),
    ...(sets.length > 0 ? [overview(evaluation)] : []),
    ...sets.filter(({ questionCount }) => questionCount > 0).flatMap((set) => setSection(evaluation, set)),
    '## What trails add',
    ...(trailsWorth ? trailsSection(trailsWorth) : [`${NOT_RUN}: it needs trails-off and a multi-hop set.`]),
    '## Planted chains',
    planted.length > 0 ? plantedTable(planted) : NOT_RUN,
  ];
  return `${sections.join('\n\n')}\n`;
}

function meanCell(summary: Summary | undefined): string {
  return summary ? points(summary.mean) : NOT_RUN;
}

function leadCells(lead: PairedDifference | undefined): string[] {
  if (!lead) return ['', ''];
  const { difference, interval, wins, ties, losses } = lead;
  return [`${signedPoints(difference)} (${span(interval, signedPoints)})`, `${wins} / ${ties} / ${losses}`];
}

function overview({ sets, methodLabels }: Evaluation): string {
  return table(
    ['Set', 'Measure', ...Object.values(methodLabels)],
    sets.map(({ name, headline, methods }) => [
      name,
      MEASURES[headline].label,
      ...Object.keys(methodLabels).map((method) => meanCell(methods[method]?.[headline])),
    ]),
  );
}

function setSection({ methodLabels }: Evaluation, set: SetResult): string[] {
  const rows = (cells: (summaries: SetResult['methods'][string]) => string[]): string[][] =>
    Object.entries(methodLabels).map(([name, label]) => [label, ...cells(set.methods[name] ?? {})]);
  return [
    `## ${set.name}`,
    `${set.passageCount} passages, ${set.questionCount} questions.`,
    table(
      ['Method', ...MEASURE_NAMES.map((measure) => MEASURES[measure].label)],
      rows((summaries) => MEASURE_NAMES.map((measure) => meanCell(summaries[measure]))),
    ),
    table(
      [MEASURES[set.headline].label, '95%', 'Seeds', ...LEAD_COLUMNS, 'Bootstrap p', 'McNemar p'],
      rows((summaries) => testCells(summaries[set.headline])),
    ),
  ];
}

function testCells(summary: Summary | undefined): string[] {
  if (!summary) return Array<string>(6).fill(NOT_RUN);
  const { interval, seedRange, swarmLead } = summary;
  const pValues = [swarmLead?.p, swarmLead?.mcNemarP].map((p) => (p === undefined ? '' : pValue(p)));
  return [span(interval), span(seedRange), ...leadCells(swarmLead), ...pValues];
}

function trailsSection(worth: TrailsWorth): string[] {
  const { sets, questionCount, moves, curves, leads, halfwayLead, movesToMatch } = worth;
  return [
    `Pooled over ${questionCount} questions of ${sets.join(', ')}.`,
    table(
      ['Moves', ...moves.map(String)],
      curves.map(({ label, means }) => [label, ...means.map(points)]),
    ),
    table(
      ['Against', ...LEAD_COLUMNS],
      [
        ...leads.map((lead) => [lead.label, ...leadCells(lead)]),
        ['Trails off, the swarm on half its moves', ...leadCells(halfwayLead)],
      ],
    ),
    movesToMatch === null
      ? 'The swarm never reaches the figure of trails off.'
      : `The swarm reaches the figure of trails off in ${movesToMatch} of ${moves.at(-1)} moves.`,
  ];
}

function plantedTable(results: PlantedResult[]): string {
  return table(
    ['Cases', 'Method', 'Precision', 'Strict', 'Chain recall', 'Bridge', 'Visited (fewest)', ...LEAD_COLUMNS],
    results.map((result) => [
      result.cases,
      result.method,
      ...[result.precision, result.strictPrecision, result.chainRecall].map(points),
      `${result.bridge.crossed} of ${result.bridge.runs}`,
      `${result.visited.mean.toFixed(1)} (${result.visited.fewest})`,
      ...leadCells(result.swarmLead),
    ]),
  );
}
