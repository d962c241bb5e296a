import { ASSUMPTIONS, type ChronologyEvent, describePlace, describeWhen } from '@trails/contracts';
import { instantOf, offsetOf } from '@trails/graph';
import type { Cell } from '../exports';

export const EVENT_COLUMNS = [
  ...[
    'when',
    'date',
    'until',
    'utc',
    'basis',
    'assumed',
    'description',
    'passage',
    'pinned',
    'corrected from',
  ],
  ...['edited by', 'source', 'document', 'place', 'fragment', 'reprints'],
];

function cellsOf(event: ChronologyEvent): Cell[] {
  const { when, fragment, foundWhen } = event;
  const utc = offsetOf(when.date) === undefined ? null : new Date(instantOf(when.date)).toISOString();
  const assumed = event.assumptions.map((each) => ASSUMPTIONS[each]).join('; ');
  return [
    ...[
      describeWhen(when),
      when.date,
      when.until,
      utc,
      event.basis,
      assumed,
      event.text,
      event.quote ?? fragment?.text,
    ],
    ...[event.isPinned, foundWhen && describeWhen(foundWhen), event.edited?.by.name, fragment?.source],
    ...[
      fragment?.documentName,
      fragment && describePlace(fragment.locator),
      fragment?.id,
      event.reprintCount,
    ],
  ];
}

export async function* eventRows(batches: AsyncIterable<ChronologyEvent[]>): AsyncGenerator<Cell[][]> {
  for await (const events of batches) yield events.map(cellsOf);
}
