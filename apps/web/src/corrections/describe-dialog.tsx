import { Text, TextInput } from '@mantine/core';
import type { CaseDocument } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { DateField } from '../ui/date-field';
import { FormDialog } from '../ui/dialogs';
import { ReliabilityField } from './reliability-field';
import { APPLIES_TO_NEW_RUNS, useEdit } from './use-edit';

export function DescribeDialog({
  document,
  onClose,
}: {
  document: CaseDocument;
  onClose: () => void;
}): ReactNode {
  const edit = useEdit();
  // Only what the analyst touches is sent, so a table's rows keep their own dates and a time keeps its hour.
  const [changes, setChanges] = useState<{ date?: string; source?: string; reliability?: number }>({});
  const { date, source, reliability } = changes;
  const submit = (): Promise<unknown> =>
    edit({
      kind: 'describe-document',
      documentId: document.id,
      date: date === '' ? null : date,
      source: source?.trim() === '' ? null : source?.trim(),
      reliability,
    });
  return (
    <FormDialog title="Date, source and reliability" submitLabel="Save" onSubmit={submit} onClose={onClose}>
      <Text size="sm" c="dimmed">
        A change holds for every fragment of the document. {APPLIES_TO_NEW_RUNS}
      </Text>
      <DateField
        label="Date"
        description="Empty it if the document has no known date."
        value={date ?? document.date?.slice(0, 10) ?? ''}
        onChange={(event) => setChanges({ ...changes, date: event.currentTarget.value })}
      />
      <TextInput
        label="Author or outlet"
        maxLength={500}
        value={source ?? document.source ?? ''}
        onChange={(event) => setChanges({ ...changes, source: event.currentTarget.value })}
      />
      <ReliabilityField
        label="Reliability"
        description="Overrides the rating of its author or outlet."
        value={reliability ?? document.reliability}
        onChange={(value) => setChanges({ ...changes, reliability: value })}
      />
    </FormDialog>
  );
}
