import { ASSUMPTIONS, type ChronologyEvent, describeWhen, withoutMasthead } from '@trails/contracts';
import { note, subheading } from '../../exports';
import { type DraftedCell, type DraftedView, excerptCell } from './drafted';

const EXCERPT_CHARACTERS = 600;
const COLUMNS = [
  { name: 'When', share: 0.3 },
  { name: 'What', share: 0.7 },
];

function whenCell({ when, basis, assumptions, foundWhen }: ChronologyEvent): DraftedCell {
  const remarks = [
    ...assumptions.map((each) => ASSUMPTIONS[each]),
    basis === 'document' && 'The document’s own date',
    basis === 'analyst' && (foundWhen ? `Corrected from ${describeWhen(foundWhen)}` : 'Dated by an analyst'),
  ].filter(Boolean);
  return { text: describeWhen(when), bold: true, remark: remarks.join('. ') };
}

function whatCell({ text, quote, fragment }: ChronologyEvent): DraftedCell {
  if (!fragment) return { text: text ?? '', remark: 'No source is cited' };
  const cell = excerptCell(fragment.id, quote ?? withoutMasthead(fragment), EXCERPT_CHARACTERS);
  return { ...cell, text: [text, cell.text].filter(Boolean).join('\n') };
}

/** `events` are the pinned ones that still have their ground, of `pinnedCount` in all. */
export function chronologyView(events: ChronologyEvent[], pinnedCount: number): DraftedView {
  const lost = pinnedCount - events.length;
  const rows = events.map((event) => [whenCell(event), whatCell(event)]);
  return {
    blocks: [
      subheading('Chronology'),
      rows.length > 0
        ? { kind: 'table', columns: COLUMNS, rows }
        : note('No event has been pinned on the Timeline yet.'),
    ],
    flags:
      lost > 0
        ? [`The chronology leaves out ${lost} of its pinned events, whose sources have been withdrawn.`]
        : [],
  };
}
