import { Alert, Button, Stack } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { type CaseDocument, routes, routeUrl } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { useApi } from '../api/hooks';
import { useCase } from '../app/scope';
import { baseName, describeSource } from '../evidence/citation';
import { DocumentActions } from '../evidence/document-actions';
import { FragmentDrawer } from '../evidence/fragment-drawer';
import { useReading } from '../evidence/use-reading';
import { OpenAsTable } from '../tables/open-as-table';
import { Bench, BenchMain, BenchPanel, BenchScroll } from '../ui/bench';
import { count } from '../ui/format';
import { Loaded } from '../ui/states';
import { DocumentRevert } from '../warden/document-revert';
import { OriginalPage } from './original-page';
import { InContext, Passages, PASSAGES_PER_PAGE } from './passages';
import { useCitedId } from './use-cited-id';

const NOTICES: Partial<Record<CaseDocument['status'], string>> = {
  withdrawn: 'This document is withdrawn. Old runs still cite it; new ones do not.',
  erased: 'An admin erased this document. Nothing of its text is left.',
  pending: 'This document is still being read.',
};

function Reader({ document }: { document: CaseDocument }): ReactNode {
  const params = { ...useCase().params, documentId: document.id };
  const target = useCitedId();
  useReading(target);
  const name = document.names.at(0) ?? 'Erased document';
  const notice = NOTICES[document.status] ?? document.failureReason;
  const hasPages = document.pageCount !== null && document.hasOriginal;
  const facts = [
    name.includes('/') && name,
    describeSource(document),
    count(document.fragmentCount, 'fragment'),
  ];
  const actions = (
    <>
      {document.hasOriginal && (
        <Button
          component="a"
          href={routeUrl(routes.getOriginal, { params })}
          download={baseName(name)}
          variant="default"
          size="xs"
          leftSection={<IconDownload size={15} />}
        >
          Original
        </Button>
      )}
      <OpenAsTable documentId={document.id} />
      <DocumentRevert documentId={document.id} />
      <DocumentActions documentId={document.id} />
    </>
  );
  const readable = ['ready', 'withdrawn'].includes(document.status) || document.fragmentCount > 0;
  const text = (
    <BenchScroll surface>
      <Stack maw={860} mx="auto">
        {[notice, ...document.warnings].filter(Boolean).map((warning) => (
          <Alert key={warning} color="amber" p="sm" role="note">
            {warning}
          </Alert>
        ))}
        {readable && target !== null && document.fragmentCount > PASSAGES_PER_PAGE && (
          <InContext fragmentId={target} />
        )}
        {readable && <Passages documentId={document.id} hasPages={hasPages} />}
      </Stack>
    </BenchScroll>
  );
  return (
    <Bench back title={baseName(name)} details={facts.filter(Boolean).join(' · ')} actions={actions}>
      {readable && hasPages ? (
        <>
          <OriginalPage document={document} target={target} />
          <BenchPanel label="Text">{text}</BenchPanel>
        </>
      ) : (
        <BenchMain>{text}</BenchMain>
      )}
      <FragmentDrawer />
    </Bench>
  );
}

export default function DocumentPage(): ReactNode {
  const { documentId = '' } = useParams();
  const query = useApi(routes.getDocument, { params: { ...useCase().params, documentId } });
  return <Loaded query={query}>{(document) => <Reader key={document.id} document={document} />}</Loaded>;
}
