import { Button, Textarea, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { routes } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import { CloseCaseButton, DeleteCaseButton } from '../admin/case-lifecycle';
import { api } from '../api/client';
import { useCase, useWorkspace } from '../app/scope';
import { FormDialog } from '../ui/dialogs';
import { Section } from '../ui/page';

function EditCaseDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { params, state } = useCase();
  const form = useForm({ initialValues: { title: state.title, description: state.description } });
  // A field that was left alone is not sent, so that it cannot undo a colleague's change to it.
  const changed = Object.entries(form.values).filter(([name]) => form.isDirty(name));
  return (
    <FormDialog
      title="Edit this case"
      submitLabel="Save"
      onSubmit={() => api(routes.editCase, { params, body: Object.fromEntries(changed) })}
      onClose={onClose}
    >
      <TextInput
        label="Title"
        description="Admins and reviewers see it without joining."
        required
        maxLength={200}
        data-autofocus
        {...form.getInputProps('title')}
      />
      <Textarea
        label="Description"
        autosize
        minRows={3}
        maxLength={5000}
        {...form.getInputProps('description')}
      />
    </FormDialog>
  );
}

export function CaseSections(): ReactNode {
  const { state, canWrite, canExport } = useCase();
  const { canAdminister, path } = useWorkspace();
  const navigate = useNavigate();
  const [editing, setEditing] = useState(false);
  const edit = (
    <Button variant="default" disabled={!canWrite} onClick={() => setEditing(true)}>
      Edit
    </Button>
  );
  return (
    <>
      <Section title="Title and description" description={state.title} actions={edit}>
        {editing && <EditCaseDialog onClose={() => setEditing(false)} />}
      </Section>
      <Section
        title={state.closed ? 'This case is closed' : 'Close this case'}
        description="A closed case can be read, replayed and exported, and not changed. It can be reopened."
        actions={<CloseCaseButton item={state} variant="default" disabled={!canAdminister && !canExport} />}
      />
      {canAdminister && (
        <Section
          title="Delete this case"
          description="Removes its evidence and all work on it, for everyone."
          actions={<DeleteCaseButton item={state} variant="light" onDeleted={() => void navigate(path)} />}
        />
      )}
    </>
  );
}
