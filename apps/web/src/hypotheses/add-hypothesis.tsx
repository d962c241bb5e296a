import { Button, Textarea } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import { routes } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client';
import { useCase } from '../app/scope';
import { FormDialog } from '../ui/dialogs';
import { useDraft } from '../ui/drafts';

export function AddHypothesisButton(): ReactNode {
  const { params, canWrite } = useCase();
  const [text = '', slot] = useDraft<string>('new-hypothesis');
  const [isOpen, setOpen] = useState(false);
  const add = async (): Promise<void> => {
    await api(routes.createHypothesis, { params, body: { text } });
    slot.write(undefined);
  };
  if (!canWrite && !text) return null;
  return (
    <>
      <Button variant="default" leftSection={<IconPlus size={16} />} onClick={() => setOpen(true)}>
        Add a hypothesis
      </Button>
      {isOpen && (
        <FormDialog
          title="Add a hypothesis"
          submitLabel="Add"
          size="lg"
          onSubmit={add}
          onClose={() => setOpen(false)}
        >
          <Textarea
            label="Hypothesis"
            description="A statement that evidence can speak for or against."
            required
            autosize
            minRows={2}
            maxLength={2000}
            data-autofocus
            value={text}
            onChange={(event) => slot.write(event.currentTarget.value || undefined)}
          />
        </FormDialog>
      )}
    </>
  );
}
