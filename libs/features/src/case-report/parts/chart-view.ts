import { describeDays, describeTie, formatTimes } from '@trails/contracts';
import type { ChartPicture } from '../../charts';
import { note, readPicture, subheading } from '../../exports';
import type { DraftedBlock, DraftedCell, DraftedView } from './drafted';

/** Each cited line may add an exhibit to the zip. Those that analysts drew are cited however many there are. */
const MOST_LINES_CITED = 25;
const COLUMNS = [
  { name: 'Line', share: 0.62 },
  { name: 'Seen', share: 0.38 },
];

function lineBlocks({ nodes, lines }: ChartPicture['chart']): DraftedBlock[] {
  if (lines.length === 0) return [];
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const cited = lines.filter(({ ties }, index) => index < MOST_LINES_CITED || ties[0].kind === 'drawn');
  const rows = cited.map(({ ties: [tie], isPartial }): DraftedCell[] => [
    {
      text: describeTie({ ...tie, from: byId.get(tie.from)!, to: byId.get(tie.to)! }),
      fragmentId: tie.fragmentIds.at(0),
    },
    { text: `${isPartial ? 'at least ' : ''}${formatTimes(tie.count)}, ${describeDays(tie)}` },
  ]);
  const which =
    cited.length < lines.length ? `These are the ${cited.length} strongest of ${lines.length} lines. ` : '';
  return [{ kind: 'table', columns: COLUMNS, rows }, note(`${which}Each cites its most telling passage.`)];
}

/** A saved chart as a picture, with the evidence for its lines. */
export function chartView({ saved, chart, png }: ChartPicture): DraftedView {
  const picture = readPicture(Buffer.from(png).toString('base64'));
  const missing = chart.missingNodeCount;
  return {
    blocks: [
      subheading(saved.title),
      { kind: 'picture', picture, label: `Link chart: ${saved.title}`, caption: saved.note },
      ...lineBlocks(chart),
    ],
    flags:
      missing > 0
        ? [
            `The chart “${saved.title}” has lost ${missing} of its entities, hidden or no longer in the evidence.`,
          ]
        : [],
  };
}
