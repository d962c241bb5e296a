import { NativeSelect, Radio, type RadioGroupProps, Stack } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { FormDialog } from './dialogs';

export interface RoleOption<Role extends string = string> {
  value: Role;
  label: string;
  description: string;
}

export function RoleRadios({
  roles,
  ...group
}: { roles: RoleOption[] } & Omit<RadioGroupProps, 'children'>): ReactNode {
  return (
    <Radio.Group label="Role" {...group}>
      <Stack gap="xs" mt={6}>
        {roles.map((role) => (
          <Radio key={role.value} data-autofocus={role.value === group.value || undefined} {...role} />
        ))}
      </Stack>
    </Radio.Group>
  );
}

interface RoleSelectProps<Role extends string> {
  name: string;
  role: Role;
  roles: RoleOption<Role>[];
  disabled?: boolean;
  onConfirm: (role: Role) => Promise<unknown>;
}

/** A person's role. An arrow key changes a select, so a choice here only opens the question. */
export function RoleSelect<Role extends string>({
  name,
  role,
  roles,
  disabled,
  onConfirm,
}: RoleSelectProps<Role>): ReactNode {
  const [wanted, setWanted] = useState<Role | null>(null);
  return (
    <>
      <NativeSelect
        aria-label={`Role of ${name}`}
        size="xs"
        miw={110}
        data={roles.map(({ value, label }) => ({ value, label }))}
        value={role}
        disabled={disabled}
        onChange={(event) => setWanted(event.currentTarget.value as Role)}
      />
      {wanted && (
        <FormDialog
          title={`Change the role of ${name}?`}
          submitLabel="Change role"
          onSubmit={() => onConfirm(wanted)}
          onClose={() => setWanted(null)}
        >
          <RoleRadios roles={roles} value={wanted} onChange={(value) => setWanted(value as Role)} />
        </FormDialog>
      )}
    </>
  );
}
