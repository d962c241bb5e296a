import { Paper } from '@mantine/core';
import { IconNews } from '@tabler/icons-react';
import { routes, type Source } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useAction, usePaged } from '../api/hooks';
import { useCase } from '../app/scope';
import { count, formatNumber } from '../ui/format';
import { Page } from '../ui/page';
import { type Column, PagedTable } from '../ui/paged';
import { Empty } from '../ui/states';
import { describeReliability, ReliabilityField } from './reliability-field';

/** A document's own rating overrides its source's, so several may apply. */
function describeRatings({ ratings }: Source): string {
  return ratings
    .map(({ reliability, documentCount }) => {
      const grade = reliability === null ? 'Not rated' : describeReliability(reliability);
      return ratings.length > 1 ? `${grade} (${count(documentCount, 'document')})` : grade;
    })
    .join(', ');
}

function Rating({ source, reliability, ratings }: Source): ReactNode {
  const { params, canWrite } = useCase();
  const rate = useAction(routes.addEdit);
  const isRated = ratings.some((each) => each.reliability !== null);
  if (!canWrite) return reliability === null ? null : describeReliability(reliability);
  return (
    <ReliabilityField
      size="xs"
      aria-label={`Reliability of ${source}`}
      placeholder={isRated ? 'By document' : 'Rate…'}
      value={reliability}
      onChange={(value) =>
        rate.mutate({ params, body: { edit: { kind: 'rate-source', source, reliability: value } } })
      }
    />
  );
}

const columns: Column<Source>[] = [
  { header: 'Author or outlet', cell: ({ source }) => source },
  { header: 'Documents', width: 120, align: 'right', cell: (item) => formatNumber(item.documentCount) },
  { header: 'Fragments', width: 120, align: 'right', cell: (item) => formatNumber(item.fragmentCount) },
  { header: 'Ratings that apply', width: 230, cell: describeRatings },
  { header: 'Rating of the source', width: 200, cell: (item) => <Rating {...item} /> },
];

export default function SourcesPage(): ReactNode {
  const sources = usePaged(routes.listSources, { params: useCase().params, query: { limit: 50 } });
  const empty = (
    <Paper>
      <Empty icon={IconNews} title="No authors or outlets yet">
        They are read from the documents, and can be set from a document’s menu.
      </Empty>
    </Paper>
  );
  return (
    <Page
      title="Sources"
      description="A step onto a less reliable source scores less in new runs. A source that nobody has rated counts in full."
    >
      <PagedTable label="Sources" paged={sources} columns={columns} empty={empty} />
    </Page>
  );
}
