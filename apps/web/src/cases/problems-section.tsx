import { Alert, Anchor, Button } from '@mantine/core';
import { IconCircleCheck } from '@tabler/icons-react';
import { type CaseProblem, routes } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { usePaged } from '../api/hooks';
import { useCase } from '../app/scope';
import { FragmentDrawer } from '../evidence/fragment-drawer';
import { useOpenFragment } from '../evidence/use-open-fragment';
import { sentenceCase } from '../ui/format';
import { Section } from '../ui/page';
import { type Column, PagedTable } from '../ui/paged';

export function ProblemsSection(): ReactNode {
  const { params } = useCase();
  const [asked, setAsked] = useState(false);
  const [, openFragment] = useOpenFragment();
  const problems = usePaged(routes.validateCase, { params, query: { limit: 20 } }, { enabled: asked });
  const columns: Column<CaseProblem>[] = [
    { header: 'Problem', width: 200, cell: ({ kind }) => sentenceCase(kind) },
    { header: 'Detail', cell: ({ message }) => message },
    {
      header: '',
      width: 80,
      cell: ({ kind, subject }) =>
        kind === 'unreachable-fragment' && (
          <Anchor component="button" size="sm" onClick={() => openFragment(subject)}>
            Read
          </Anchor>
        ),
    },
  ];
  const whole = (
    <Alert icon={<IconCircleCheck />}>Every fragment is linked, and every link has both ends.</Alert>
  );
  return (
    <Section
      title="Check the case"
      description="Finds fragments that no link leads to, and links that lead nowhere. An unlinked fragment can still match a question directly."
      actions={
        <Button variant="default" disabled={asked} onClick={() => setAsked(true)}>
          Check
        </Button>
      }
    >
      {asked && <PagedTable label="Problems" paged={problems} columns={columns} empty={whole} />}
      <FragmentDrawer />
    </Section>
  );
}
