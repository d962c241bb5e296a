import { describeColumnRun, type Matrix, READINGS, withoutMasthead } from '@trails/contracts';
import { lead, note, subheading } from '../../exports';
import { type DraftedBlock, excerptCell } from './drafted';

const EXCERPT_CHARACTERS = 240;
const READING_SHARE = 0.07;

/** `hypotheses` are the columns' texts. */
export function matrixBlocks(
  { columns: heads, rows }: Matrix,
  hypotheses: string[],
  mostRows: number,
): DraftedBlock[] {
  const title = subheading('Matrix of hypotheses and evidence');
  if (rows.length === 0) return [title, note('No evidence has been weighed against a hypothesis yet.')];
  const shown = rows.slice(0, mostRows);
  const used = new Set<string>(shown.flatMap(({ cells }) => cells.map(({ reading }) => reading)));
  const legend = Object.entries(READINGS)
    .filter(([reading]) => used.has(reading))
    .map(([, { sign, label, meaning }]) => `${sign}  ${label}. ${meaning}`);
  const columns = [
    { name: 'Evidence', share: 1 - READING_SHARE * hypotheses.length },
    ...hypotheses.map((_, index) => ({ name: `H${index + 1}`, share: READING_SHARE })),
  ];
  return [
    title,
    lead(hypotheses.map((text, index) => `H${index + 1}: ${text}`).join('\n')),
    {
      kind: 'table',
      columns,
      rows: shown.map(({ fragment, cells }) => [
        excerptCell(fragment.id, withoutMasthead(fragment), EXCERPT_CHARACTERS),
        ...cells.map(({ reading }) => ({ text: READINGS[reading].sign, bold: true })),
      ]),
    },
    ...heads.flatMap((head, index) =>
      describeColumnRun(head) ? note(`H${index + 1}: ${describeColumnRun(head)}`) : [],
    ),
    note([...legend, 'Withdrawn and erased passages are left out.'].join('\n')),
    ...(rows.length > shown.length
      ? [
          note(
            `These are the ${shown.length} of ${rows.length} passages that best tell the hypotheses apart.`,
          ),
        ]
      : []),
  ];
}
