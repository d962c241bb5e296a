import { IconMailOff } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Empty } from '../ui/states';

export function NoMessages(): ReactNode {
  return (
    <Empty icon={IconMailOff} title="No messages here">
      Mail, chat exports and tables with From, To and Subject columns are read as messages.
    </Empty>
  );
}
