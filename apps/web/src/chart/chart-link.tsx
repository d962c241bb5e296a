import { Button } from '@mantine/core';
import { IconTopologyStar3 } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useCase } from '../app/scope';

export function ChartLink({ entityId }: { entityId: string }): ReactNode {
  return (
    <Button
      component={Link}
      to={`${useCase().path}/map?around=${entityId}`}
      variant="default"
      leftSection={<IconTopologyStar3 size={15} />}
    >
      Link chart
    </Button>
  );
}
