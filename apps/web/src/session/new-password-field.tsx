import { PasswordInput, type PasswordInputProps } from '@mantine/core';
import { passwordSchema } from '@trails/contracts';
import type { ReactNode } from 'react';

/** A form's `validate` for its `password`. */
export const validatePassword = {
  password: (value: string): string | undefined => passwordSchema.safeParse(value).error?.issues[0].message,
};

export function NewPasswordField(props: PasswordInputProps): ReactNode {
  return (
    <PasswordInput
      label="Password"
      description="At least 10 characters."
      autoComplete="new-password"
      required
      {...props}
    />
  );
}
