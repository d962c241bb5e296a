import { Paper } from '@mantine/core';
import { IconSearch, IconZoomQuestion } from '@tabler/icons-react';
import { routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useApi, usePaged } from '../api/hooks';
import { useCase } from '../app/scope';
import { changesEvidence } from '../map/use-case-map';
import { count } from '../ui/format';
import { Page } from '../ui/page';
import { Empty } from '../ui/states';
import { HitList, HITS_PER_PAGE } from './hit-list';
import { NameLinks } from './name-links';
import { SearchBox, useSearchWords } from './search-box';

function Results({ q }: { q: string }): ReactNode {
  const { params } = useCase();
  const hits = usePaged(
    routes.searchFragments,
    { params, query: { q, limit: HITS_PER_PAGE } },
    { refreshOn: changesEvidence },
  );
  const names = useApi(routes.listNames, { params, query: { q, limit: 8 } }).data?.items ?? [];
  const empty = (
    <Empty icon={IconZoomQuestion} title="No fragment holds all of that">
      Try fewer words, or check the spelling.
    </Empty>
  );
  return (
    <>
      {names.length > 0 && <NameLinks names={names} />}
      <HitList
        paged={hits}
        summary={`${count(hits.first?.total ?? 0, 'fragment')}, best match first`}
        empty={empty}
      />
    </>
  );
}

export default function SearchPage(): ReactNode {
  const q = useSearchWords();
  return (
    <Page title="Search">
      <SearchBox label="Search the full text" autoFocus />
      {q ? (
        <Results q={q} />
      ) : (
        <Paper>
          <Empty icon={IconSearch} title="Look for words, not chains">
            Finds the passages that hold all of your words, in any form: “sell” finds “selling”. Put a phrase
            in quotes to find it as written.
          </Empty>
        </Paper>
      )}
    </Page>
  );
}
