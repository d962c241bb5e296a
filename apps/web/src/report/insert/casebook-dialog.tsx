import { Checkbox, ScrollArea, Select, Stack, Text } from '@mantine/core';
import { type CasebookEntry, type ReportQuotation, routes } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { usePaged } from '../../api/hooks';
import { useCase } from '../../app/scope';
import { changesCasebook, useCasebookIndex } from '../../casebook/use-casebook';
import { baseName } from '../../evidence/citation';
import { FormDialog } from '../../ui/dialogs';
import { count, shorten } from '../../ui/format';
import { PagedList } from '../../ui/paged';
import type { InsertProps } from './insert-node';

const ENTRIES_PER_PAGE = 40;

const quotationOf = ({ fragment, quote }: CasebookEntry): ReportQuotation => ({
  type: 'quotation',
  attrs: { fragmentId: fragment.id, text: (quote ?? fragment).text },
});

const describeEntry = ({ fragment, tags, note }: CasebookEntry): string =>
  [baseName(fragment.documentName), fragment.withdrawn && 'withdrawn', tags.join(', '), shorten(note, 120)]
    .filter(Boolean)
    .join(' · ');

/** Entries go in as quotations, in the order in which they were ticked. */
export function CasebookDialog({ onInsert, onClose }: InsertProps): ReactNode {
  const [tag, setTag] = useState<string | null>(null);
  const [chosen, setChosen] = useState<CasebookEntry[]>([]);
  const tags = useCasebookIndex()?.tags.map((each) => each.tag) ?? [];
  const entries = usePaged(
    routes.listCasebook,
    { params: useCase().params, query: { tag: tag ?? undefined, limit: ENTRIES_PER_PAGE } },
    { refreshOn: changesCasebook },
  );
  const insert = (): Promise<void> =>
    chosen.length > 0
      ? Promise.resolve(onInsert(...chosen.map(quotationOf)))
      : Promise.reject(new Error('Tick an entry first.'));
  const row = (entry: CasebookEntry): ReactNode => (
    <Checkbox
      key={entry.id}
      classNames={{ label: 'evidence' }}
      label={shorten(quotationOf(entry).attrs.text, 260)}
      description={describeEntry(entry)}
      checked={chosen.some(({ id }) => id === entry.id)}
      onChange={({ currentTarget: { checked } }) =>
        setChosen(checked ? [...chosen, entry] : chosen.filter(({ id }) => id !== entry.id))
      }
    />
  );
  return (
    <FormDialog
      title="Quote from the casebook"
      submitLabel={chosen.length > 1 ? `Insert ${count(chosen.length, 'quotation')}` : 'Insert'}
      size="lg"
      onSubmit={insert}
      onClose={onClose}
    >
      {tags.length > 0 && (
        <Select
          aria-label="Filter by tag"
          placeholder="Any tag"
          searchable
          data={tags}
          value={tag}
          onChange={setTag}
        />
      )}
      <ScrollArea.Autosize mah="55vh">
        <PagedList paged={entries} empty={<Text size="sm">Nothing has been collected yet.</Text>}>
          {(items) => <Stack p={4}>{items.filter(({ fragment }) => !fragment.erased).map(row)}</Stack>}
        </PagedList>
      </ScrollArea.Autosize>
    </FormDialog>
  );
}
