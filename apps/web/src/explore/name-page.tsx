import { Button, Stack } from '@mantine/core';
import { IconAddressBook } from '@tabler/icons-react';
import { routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { Link, useSearchParams } from 'react-router';
import { usePaged } from '../api/hooks';
import { useCase } from '../app/scope';
import { NameActions } from '../corrections/name-actions';
import { count } from '../ui/format';
import { Page } from '../ui/page';
import { Empty } from '../ui/states';
import { HitList, HITS_PER_PAGE } from './hit-list';
import { NameLinks } from './name-links';

export default function NamePage(): ReactNode {
  const { params, path } = useCase();
  const [search] = useSearchParams();
  const query = { name: search.get('name') ?? '', via: search.get('via') ?? undefined, limit: HITS_PER_PAGE };
  const mentions = usePaged(routes.listMentions, { params, query });
  const { name = query.name, total, documentCount = 0, related = [] } = mentions.first ?? {};
  const actions = (
    <>
      <Button component={Link} to={`${path}/timeline?q=${encodeURIComponent(name)}`} variant="default">
        On the timeline
      </Button>
      <NameActions name={name} via={query.via} />
    </>
  );
  return (
    <Page
      title={name}
      description={
        total !== undefined && `Named in ${count(total, 'fragment')} of ${count(documentCount, 'document')}.`
      }
      actions={actions}
    >
      {related.length > 0 && (
        <Stack gap={6}>
          <h2 className="eyebrow">Often named with</h2>
          <NameLinks names={related} />
        </Stack>
      )}
      <HitList paged={mentions} empty={<Empty icon={IconAddressBook} title="No mentions" />} />
    </Page>
  );
}
