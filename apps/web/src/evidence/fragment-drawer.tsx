import { Box, Drawer, Stack, Text } from '@mantine/core';
import { routes, type RunDetail } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useApi } from '../api/hooks';
import { useCase } from '../app/scope';
import { capitalise, formatPercent } from '../ui/format';
import { Loaded } from '../ui/states';
import { useUrlState } from '../ui/use-url-state';
import { FragmentCard, FragmentRow } from './fragment-card';

/** The fragment that the page's `FragmentDrawer` shows. */
export const useOpenFragment = (): ReturnType<typeof useUrlState> => useUrlState('fragment');

function FragmentDetail({ fragmentId, run }: { fragmentId: string; run?: RunDetail }): ReactNode {
  const [, open] = useOpenFragment();
  const query = useApi(routes.getFragment, { params: { ...useCase().params, fragmentId } });
  // A run keeps its fragments even when the case no longer holds them.
  const fragment = run?.fragments.find(({ id }) => id === fragmentId) ?? query.data?.fragment;
  return (
    <Stack>
      {fragment && <FragmentCard fragment={fragment} run={run} whole />}
      <Loaded query={query}>
        {({ links, neighbours }) => (
          <div>
            <h3 className="eyebrow">Linked to</h3>
            {links.length === 0 && <Text size="sm">Nothing links to this fragment.</Text>}
            <Box mx={-10} mt={4}>
              {links.map((link) => {
                const other = neighbours.find(
                  ({ id }) => id === (link.from === fragmentId ? link.to : link.from),
                );
                const note = `${capitalise(link.reason)} · ${formatPercent(link.strength)}`;
                return (
                  other && (
                    <FragmentRow key={link.id} fragment={other} note={note} onClick={() => open(other.id)} />
                  )
                );
              })}
            </Box>
          </div>
        )}
      </Loaded>
    </Stack>
  );
}

export function FragmentDrawer({ run }: { run?: RunDetail }): ReactNode {
  const [fragmentId, open] = useOpenFragment();
  return (
    <Drawer
      opened={fragmentId !== null}
      onClose={() => open(null)}
      title="Fragment"
      size={440}
      withOverlay={false}
      lockScroll={false}
      shadow="xl"
    >
      {fragmentId !== null && <FragmentDetail fragmentId={fragmentId} run={run} />}
    </Drawer>
  );
}
