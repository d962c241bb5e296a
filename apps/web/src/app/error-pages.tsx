import { Button } from '@mantine/core';
import { IconAlertTriangle, IconMapOff } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Empty } from '../ui/states';

export function NotFoundPage(): ReactNode {
  return (
    <Empty
      icon={IconMapOff}
      title="Nothing here"
      action={
        <Button component={Link} to="/" variant="default">
          Back to your cases
        </Button>
      }
    >
      This page does not exist, or you do not have access to it.
    </Empty>
  );
}

export function CrashPage(): ReactNode {
  return (
    <Empty
      icon={IconAlertTriangle}
      title="This page could not be shown"
      action={<Button onClick={() => location.reload()}>Reload</Button>}
    >
      The server may be out of reach, or may have been updated since you opened this tab. Your saved work is
      safe.
    </Empty>
  );
}
