import { Paper, Text } from '@mantine/core';
import { IconTopologyStar } from '@tabler/icons-react';
import type { Hit } from '@trails/contracts';
import type { ReactNode } from 'react';
import type { Paged } from '../api/hooks';
import { FragmentCard } from '../evidence/fragment-card';
import { FragmentDrawer } from '../evidence/fragment-drawer';
import { useOpenFragment } from '../evidence/use-open-fragment';
import { CardAction } from '../ui/card-action';
import { PagedList } from '../ui/paged';
import classes from './explore.module.css';

export const HITS_PER_PAGE = 20;

export function HitCard({ hit, children }: { hit: Hit; children?: ReactNode }): ReactNode {
  const [, open] = useOpenFragment();
  const links = (
    <CardAction
      icon={IconTopologyStar}
      label="Names and links"
      hint="Open this fragment with its names and what it links to."
      onClick={() => open(hit.id)}
    />
  );
  return (
    <FragmentCard fragment={hit} terms={hit.matches} actions={links}>
      {children}
    </FragmentCard>
  );
}

export function HitList({
  paged,
  summary,
  empty,
}: {
  paged: Paged<Hit>;
  summary?: ReactNode;
  empty: ReactNode;
}): ReactNode {
  return (
    <>
      <PagedList paged={paged} empty={<Paper>{empty}</Paper>}>
        {(hits) => (
          <div>
            <Text size="sm" c="dimmed" mb={summary ? 'xs' : 0} role="status">
              {summary}
            </Text>
            <Paper component="ol" className={classes.hits}>
              {hits.map((hit) => (
                <li key={hit.id}>
                  <HitCard hit={hit} />
                </li>
              ))}
            </Paper>
          </div>
        )}
      </PagedList>
      <FragmentDrawer />
    </>
  );
}
