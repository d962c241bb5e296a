import { Paper, Text } from '@mantine/core';
import { IconAddressBook } from '@tabler/icons-react';
import { routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { usePaged } from '../api/hooks';
import { useCase } from '../app/scope';
import { formatNumber } from '../ui/format';
import { Page } from '../ui/page';
import { PagedList } from '../ui/paged';
import { Empty } from '../ui/states';
import classes from './explore.module.css';
import { namePath } from './name-links';
import { SearchBox, useSearchWords } from './search-box';

export default function NamesPage(): ReactNode {
  const { params, path } = useCase();
  const names = usePaged(routes.listNames, { params, query: { q: useSearchWords(), limit: 90 } });
  return (
    <Page
      title="Names"
      description="People, places, firms and numbers that the evidence names, with how many fragments hold each. They are found automatically, so some will be wrong."
    >
      <SearchBox label="Filter names" />
      <PagedList paged={names} empty={<Empty icon={IconAddressBook} title="No such names" />}>
        {(items) => (
          <Paper component="ul" className={classes.names}>
            {items.map((name) => (
              <li key={`${name.name} ${name.via}`}>
                <Link to={namePath(path, name)} className={classes.name}>
                  <Text component="span" size="sm" truncate>
                    {name.name}
                    {name.via && ' (a namesake)'}
                  </Text>
                  <Text component="span" size="sm" c="dimmed">
                    {formatNumber(name.fragmentCount)}
                  </Text>
                </Link>
              </li>
            ))}
          </Paper>
        )}
      </PagedList>
    </Page>
  );
}
