import { Textarea, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { type Case, routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { api } from '../api/client';
import { useWorkspace } from '../app/scope';
import { FormDialog } from '../ui/dialogs';

export function NewCaseDialog({
  onCreated,
  onClose,
}: {
  onCreated: (created: Case) => void;
  onClose: () => void;
}): ReactNode {
  const { params } = useWorkspace();
  const form = useForm({ initialValues: { title: '', description: '' } });
  const create = async (): Promise<void> =>
    onCreated(await api(routes.createCase, { params, body: form.values }));
  return (
    <FormDialog title="New case" submitLabel="Create case" onSubmit={create} onClose={onClose}>
      <TextInput label="Title" required maxLength={200} data-autofocus {...form.getInputProps('title')} />
      <Textarea
        label="Description"
        description="Optional. The workspace’s admins and reviewers can see the title and description."
        autosize
        minRows={2}
        maxLength={5000}
        {...form.getInputProps('description')}
      />
    </FormDialog>
  );
}
