import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useCase } from '../app/scope';
import type { RunProps } from '../app/shared-props';

export function AskAnotherWay({ run }: RunProps): ReactNode {
  return (
    <Button component={Link} to={useCase().path} state={{ question: run.request.question }}>
      Ask another way
    </Button>
  );
}
