import { Button, Group, Paper, Stack, Text } from '@mantine/core';
import { IconZoomQuestion } from '@tabler/icons-react';
import { type CrossMatchRequest, type MatchHitsRequest, routes, type ValueMatch } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client';
import { usePaged } from '../api/hooks';
import { useCase } from '../app/scope';
import { SourceLink } from '../evidence/fragment-card';
import { FragmentDrawer } from '../evidence/fragment-drawer';
import classes from '../explore/explore.module.css';
import { HitCard } from '../explore/hit-list';
import { changesEvidence } from '../map/use-case-map';
import { ExportButton } from '../ui/export-button';
import { count, formatNumber } from '../ui/format';
import { PagedList } from '../ui/paged';
import { Empty } from '../ui/states';

function Hits({ body }: { body: MatchHitsRequest }): ReactNode {
  const request = { params: useCase().params, body, query: { limit: 5 } };
  return (
    <Stack pl="md" mt="sm" style={{ borderLeft: '2px solid var(--line)' }}>
      <PagedList paged={usePaged(routes.listMatchHits, request, { refreshOn: changesEvidence })} empty={null}>
        {(hits) => hits.map((hit) => <HitCard key={hit.id} hit={hit} />)}
      </PagedList>
    </Stack>
  );
}

function Found({ match, request }: { match: ValueMatch; request: CrossMatchRequest }): ReactNode {
  const { value, forms, formCount, fragmentCount, example } = match;
  const [form, setForm] = useState<string | null>(null);
  return (
    <li>
      <Group align="flex-start" wrap="nowrap">
        <Stack gap={0} w={230} flex="none">
          <Text component="h2" size="sm" fw={600} lineClamp={2} dir="auto">
            {value}
          </Text>
          <Text size="xs" c="dimmed">
            In {count(fragmentCount, 'fragment')}
          </Text>
        </Stack>
        <Stack gap={4} miw={0}>
          <Group gap={6}>
            {forms.map(({ text, isOther, fragmentCount: times }) => (
              <Button
                key={text}
                size="compact-xs"
                variant={form === text ? 'filled' : isOther ? 'light' : 'default'}
                aria-expanded={form === text}
                onClick={() => setForm(form === text ? null : text)}
              >
                {text} · {formatNumber(times)}
              </Button>
            ))}
            {formCount > forms.length && (
              <Text size="xs" c="dimmed">
                and {formatNumber(formCount - forms.length)} more in the export
              </Text>
            )}
          </Group>
          <SourceLink fragment={example} />
        </Stack>
      </Group>
      {form !== null && <Hits body={{ ...request, values: [], value, form }} />}
    </li>
  );
}

export function MatchResults({ body }: { body: CrossMatchRequest }): ReactNode {
  const { params } = useCase();
  const found = usePaged(
    routes.crossMatch,
    { params, body, query: { limit: 50 } },
    { refreshOn: changesEvidence },
  );
  const { total = 0, soughtCount = 0 } = found.first ?? {};
  const empty = (
    <Paper>
      <Empty icon={IconZoomQuestion} title="None of them was found">
        {count(soughtCount, 'value')} looked for. Try another way of matching.
      </Empty>
    </Paper>
  );
  return (
    <>
      <PagedList paged={found} empty={empty}>
        {(matches) => (
          <Stack gap="xs">
            <Group justify="space-between">
              <Text size="sm" c="dimmed" role="status">
                Found {formatNumber(total)} of {count(soughtCount, 'value')}.
                {body.mode !== 'exact' && ' Coloured names and numbers differ from the value.'} Choose one to
                read its passages.
              </Text>
              <ExportButton
                fileName="cross-match.csv"
                load={() => api(routes.exportCrossMatch, { params, body })}
              >
                Export hits
              </ExportButton>
            </Group>
            <Paper component="ol" className={classes.hits}>
              {matches.map((match) => (
                <Found key={`${body.mode} ${match.value}`} match={match} request={body} />
              ))}
            </Paper>
          </Stack>
        )}
      </PagedList>
      <FragmentDrawer />
    </>
  );
}
