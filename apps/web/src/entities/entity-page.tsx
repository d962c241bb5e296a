import { Alert, Button, Group, NativeSelect, Pill, Stack, Text, Title } from '@mantine/core';
import { IconAddressBook } from '@tabler/icons-react';
import { type EntityProfile, type MentionQuery, mentionQuerySchema, routes } from '@trails/contracts';
import { type ReactNode, type RefObject, useRef } from 'react';
import { Link, useParams, useSearchParams } from 'react-router';
import { useApi, usePaged } from '../api/hooks';
import { useCase } from '../app/scope';
import { ChartLink } from '../chart/chart-link';
import { HitList, HITS_PER_PAGE } from '../explore/hit-list';
import { count, formatNumber } from '../ui/format';
import { Page } from '../ui/page';
import { DataTable } from '../ui/paged';
import { Empty, Loaded } from '../ui/states';
import { useUrlState } from '../ui/use-url-state';
import { DUPLICATE_COLUMNS } from './duplicates';
import classes from './entities.module.css';
import { EntityActions } from './entity-actions';
import { EntityChips, fullLabel } from './entity-links';
import { Facts, Mail, Spellings, Ties } from './entity-panels';
import { TYPE_WORDS } from './entity-types';

const TYPED_BY = {
  structure: 'by its column or form',
  wording: 'by its wording',
  model: 'by the on-device model',
  analyst: 'says an analyst',
};
const PARTS = [
  { value: 'all', label: 'All mentions' },
  { value: 'text', label: 'Without its own mail' },
  { value: 'sent', label: 'Mail sent' },
  { value: 'received', label: 'Mail received' },
];
const ORDERS = [
  { value: 'earliest', label: 'Earliest first' },
  { value: 'latest', label: 'Latest first' },
];

function Filter({
  name,
  label,
  data,
}: {
  name: string;
  label: string;
  data: { value: string; label: string }[];
}): ReactNode {
  const [value, set] = useUrlState(name);
  return (
    <NativeSelect
      size="xs"
      aria-label={label}
      data={data}
      value={value ?? data[0].value}
      onChange={(event) => set(event.currentTarget.value || null)}
    />
  );
}

function Mentions({
  profile,
  anchor,
}: {
  profile: EntityProfile;
  anchor: RefObject<HTMLDivElement | null>;
}): ReactNode {
  const [search] = useSearchParams();
  const [, setOther] = useUrlState('with');
  const query = mentionQuerySchema.safeParse(Object.fromEntries(search)).data;
  const params = { ...useCase().params, entityId: profile.id };
  const mentions = usePaged(routes.listEntityMentions, { params, query: { ...query, limit: HITS_PER_PAGE } });
  const other = [...profile.ties, ...profile.mail.correspondents].find(
    ({ entity }) => entity.id === query?.with,
  );
  const years = profile.years.map(({ year, total }) => ({
    value: year,
    label: `${year} (${formatNumber(total)})`,
  }));
  return (
    <Stack gap="xs" ref={anchor}>
      <Group gap="xs">
        <Title order={2} mr="auto">
          Mentions
        </Title>
        {query?.with && (
          <Pill
            size="md"
            withRemoveButton
            onRemove={() => setOther(null)}
            removeButtonProps={{ 'aria-label': 'Show those with anybody', 'aria-hidden': false, tabIndex: 0 }}
          >
            With {other ? fullLabel(other.entity) : 'another entity'}
          </Pill>
        )}
        {profile.mail.sent + profile.mail.received > 0 && (
          <Filter name="part" label="Which mentions" data={PARTS} />
        )}
        {years.length > 1 && (
          <Filter name="year" label="Year" data={[{ value: '', label: 'Any year' }, ...years]} />
        )}
        <Filter name="order" label="Order" data={ORDERS} />
      </Group>
      <HitList
        paged={mentions}
        summary={count(mentions.first?.total ?? 0, 'fragment')}
        empty={<Empty icon={IconAddressBook} title="No such mentions" />}
      />
    </Stack>
  );
}

function Profile({ profile }: { profile: EntityProfile }): ReactNode {
  const { params, path } = useCase();
  const anchor = useRef<HTMLDivElement>(null);
  const [[, setPart], [, setOther], [, setYear]] = [
    useUrlState('part'),
    useUrlState('with'),
    useUrlState('year'),
  ];
  const duplicates =
    useApi(routes.listDuplicates, { params, query: { of: profile.id, limit: 5 } }).data?.items ?? [];
  const show = (part: MentionQuery['part'], otherId?: string): void => {
    setPart(part);
    setOther(otherId ?? null);
    setYear(null);
    anchor.current?.scrollIntoView();
  };
  const { type, typedBy, mentionCount, documentCount, namesakes } = profile;
  return (
    <Page
      title={fullLabel(profile)}
      description={`${TYPE_WORDS[type].one}${type === 'other' ? '' : `, ${TYPED_BY[typedBy]}`}. Named in ${count(mentionCount, 'fragment')} of ${count(documentCount, 'document')}.`}
      actions={<EntityActions entity={profile} />}
    >
      {profile.isHidden && (
        <Alert color="gray">
          This is hidden from lists, charts and exports. Search and runs still find it.
        </Alert>
      )}
      <Stack gap="xs">
        <Spellings profile={profile} />
        {namesakes.length > 0 && (
          <Group gap="xs">
            <Text size="sm" c="dimmed">
              Not the same as
            </Text>
            <EntityChips entities={namesakes} />
          </Group>
        )}
        {!profile.isHidden && (
          <Group gap="xs">
            <ChartLink entityId={profile.id} />
            <Button component={Link} to={`${path}/timeline?entity=${profile.id}`} variant="default">
              On the timeline
            </Button>
          </Group>
        )}
      </Stack>
      <Facts profile={profile} />
      <div className={classes.panels}>
        <Ties profile={profile} onShow={show} />
        <Mail profile={profile} onShow={show} />
      </div>
      {duplicates.length > 0 && (
        <DataTable label="Likely duplicates" items={duplicates} columns={DUPLICATE_COLUMNS} />
      )}
      <Mentions profile={profile} anchor={anchor} />
    </Page>
  );
}

export default function EntityPage(): ReactNode {
  const { entityId = '' } = useParams();
  const query = useApi(routes.getEntity, { params: { ...useCase().params, entityId } });
  return <Loaded query={query}>{(profile) => <Profile key={profile.id} profile={profile} />}</Loaded>;
}
