import { Box, Button, Drawer, Group, Stack, Text } from '@mantine/core';
import { IconArrowsMaximize } from '@tabler/icons-react';
import { type Link, type ReplyOf, routes, type RunDetail } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useApi } from '../api/hooks';
import { useCase } from '../app/scope';
import type { FragmentProps } from '../app/shared-props';
import { useLinkControls } from '../corridor/use-link-controls';
import { EntityChips } from '../entities/entity-links';
import { useExpanded } from '../map/use-expanded';
import { capitalise, formatPercent } from '../ui/format';
import { Loaded } from '../ui/states';
import { FragmentCard, FragmentRow } from './fragment-card';
import { useOpenFragment } from './use-open-fragment';
import { useReading } from './use-reading';

interface DrawerProps {
  run?: RunDetail;
  /** The page shows only a part of the map, which the fragment's neighbours can be added to. */
  expandable?: boolean;
}

function Neighbour({ link, fragment, run }: FragmentProps & { link: Link }): ReactNode {
  const [, open] = useOpenFragment();
  const { toggle, controls } = useLinkControls(link, run);
  return (
    <Box mx={-10} mt={4} pos="relative">
      <FragmentRow
        fragment={fragment}
        note={
          <Box component="span" display="block" pr={24}>
            {capitalise(link.reason)} · {formatPercent(link.strength)}
          </Box>
        }
        onClick={() => open(fragment.id)}
      />
      <Box pos="absolute" top={4} right={6}>
        {toggle}
      </Box>
      <Box px={6}>{controls}</Box>
    </Box>
  );
}

function Links({
  reply,
  run,
  expandable,
}: DrawerProps & { reply: ReplyOf<typeof routes.getFragment> }): ReactNode {
  const { fragment, links, neighbours } = reply;
  const [expanded, expand] = useExpanded();
  return (
    <div>
      <Group justify="space-between">
        <h3 className="eyebrow">Linked to</h3>
        {expandable && links.length > 0 && (
          <Button
            size="compact-xs"
            variant="light"
            leftSection={<IconArrowsMaximize size={13} />}
            disabled={expanded.includes(fragment.id)}
            onClick={() => expand(fragment.id)}
          >
            Add to the map
          </Button>
        )}
      </Group>
      {links.length === 0 && <Text size="sm">Nothing links to this fragment.</Text>}
      {links.map((link) => {
        const other = neighbours.find(({ id }) => id === (link.from === fragment.id ? link.to : link.from));
        if (!other) return null;
        return <Neighbour key={link.id} link={link} fragment={other} run={run} />;
      })}
    </div>
  );
}

function FragmentDetail({ fragmentId, run, expandable }: DrawerProps & { fragmentId: string }): ReactNode {
  const { params } = useCase();
  const query = useApi(routes.getFragment, { params: { ...params, fragmentId } });
  const names = useApi(routes.listEntities, { params, query: { fragmentId, limit: 24 } }).data?.items ?? [];
  useReading(fragmentId);
  // A run keeps its fragments even when the case no longer holds them.
  const fragment = run?.fragments.find(({ id }) => id === fragmentId) ?? query.data?.fragment;
  return (
    <Stack>
      {fragment && <FragmentCard fragment={fragment} run={run} whole />}
      {names.length > 0 && (
        <Stack gap={6}>
          <h3 className="eyebrow">Names</h3>
          <EntityChips entities={names} />
        </Stack>
      )}
      <Loaded query={query}>{(reply) => <Links reply={reply} run={run} expandable={expandable} />}</Loaded>
    </Stack>
  );
}

export function FragmentDrawer(props: DrawerProps): ReactNode {
  const [fragmentId, open] = useOpenFragment();
  return (
    <Drawer
      opened={fragmentId !== null}
      onClose={() => open(null)}
      title="Fragment"
      size="var(--panel-width)"
      withOverlay={false}
      lockScroll={false}
      shadow="xl"
    >
      {fragmentId !== null && <FragmentDetail key={fragmentId} fragmentId={fragmentId} {...props} />}
    </Drawer>
  );
}
