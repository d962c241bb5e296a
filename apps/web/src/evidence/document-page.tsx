import { Anchor, Paper, Title } from '@mantine/core';
import { IconFileOff } from '@tabler/icons-react';
import { routes } from '@trails/contracts';
import { type ReactNode, useEffect } from 'react';
import { useParams } from 'react-router';
import { usePaged } from '../api/hooks';
import { useCase } from '../app/scope';
import { Page } from '../ui/page';
import { PagedList } from '../ui/paged';
import { Empty } from '../ui/states';
import { useUrlState } from '../ui/use-url-state';
import { baseName, describePlace } from './citation';
import classes from './evidence.module.css';
import { FragmentDrawer, useOpenFragment } from './fragment-drawer';

const reveal = (element: HTMLElement | null): void => element?.scrollIntoView({ block: 'center' });

export default function DocumentPage(): ReactNode {
  const { documentId = '' } = useParams();
  const [target] = useUrlState('at');
  const [, openFragment] = useOpenFragment();
  const fragments = usePaged(routes.listFragments, {
    params: { ...useCase().params, documentId },
    query: { limit: 500 },
  });
  const { hasNextPage, isFetching, fetchNextPage } = fragments.query;
  const seeking = target !== null && !fragments.items.some(({ id }) => id === target);
  useEffect(() => {
    if (seeking && hasNextPage && !isFetching) void fetchNextPage();
  }, [seeking, hasNextPage, isFetching, fetchNextPage]);

  const name = fragments.items.at(0)?.documentName ?? 'Document';
  return (
    <Page title={baseName(name)} description={name.includes('/') && name}>
      <PagedList paged={fragments} empty={<Empty icon={IconFileOff} title="This document has no text" />}>
        {(items) => (
          <Paper py="md">
            {items.map(({ id, title, text, locator }, index) => (
              <div
                key={id}
                className={classes.passage}
                aria-current={id === target || undefined}
                ref={id === target ? reveal : undefined}
              >
                <Anchor
                  component="button"
                  size="xs"
                  ta="left"
                  pt={4}
                  style={{ alignSelf: 'start' }}
                  onClick={() => openFragment(id)}
                >
                  {describePlace(locator) || `fragment ${index + 1}`}
                </Anchor>
                <div>
                  {title && title !== items[index - 1]?.title && (
                    <Title order={2} size="h3">
                      {title}
                    </Title>
                  )}
                  <div className="evidence" dir="auto">
                    {id === target ? <mark>{text}</mark> : text}
                  </div>
                </div>
              </div>
            ))}
          </Paper>
        )}
      </PagedList>
      <FragmentDrawer />
    </Page>
  );
}
