import { Anchor, Title } from '@mantine/core';
import { IconFileOff } from '@tabler/icons-react';
import { describeLandmark, routes, tidy } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { useApi, usePaged } from '../api/hooks';
import { useCase } from '../app/scope';
import { PassageActions } from '../casebook/passage-actions';
import { Words } from '../evidence/quotation';
import { useOpenFragment } from '../evidence/use-open-fragment';
import { Section } from '../ui/page';
import { PagedList } from '../ui/paged';
import { Empty, Loaded } from '../ui/states';
import { useUrlState } from '../ui/use-url-state';
import classes from './reader.module.css';
import { reveal } from './reveal';
import { useCitedId } from './use-cited-id';

export const PASSAGES_PER_PAGE = 200;

/** The cited passage with what stands around it, so that a long document need not be paged through. */
export function InContext({ fragmentId }: { fragmentId: string }): ReactNode {
  const source = useApi(routes.getFragmentSource, { params: { ...useCase().params, fragmentId } });
  return (
    <Section title="The cited passage">
      <Loaded query={source}>
        {({ before, quotation, after }) => (
          <div className="evidence" dir="auto" aria-current>
            <span className={classes.context}>{tidy(before)}</span>
            <mark ref={reveal} data-words-of={fragmentId}>
              {tidy(quotation)}
            </mark>
            <span className={classes.context}>{tidy(after)}</span>
          </div>
        )}
      </Loaded>
    </Section>
  );
}

export function Passages({ documentId, hasPages }: { documentId: string; hasPages: boolean }): ReactNode {
  const target = useCitedId();
  const [, setTarget] = useUrlState('at');
  const [, setPage] = useUrlState('page');
  const [, openFragment] = useOpenFragment();
  const [pointedId, setPointedId] = useState<string>();
  const fragments = usePaged(routes.listFragments, {
    params: { ...useCase().params, documentId },
    query: { limit: PASSAGES_PER_PAGE },
  });
  const choose = (id: string): void => {
    setTarget(id);
    setPage(null);
    openFragment(id);
  };
  return (
    <PagedList paged={fragments} empty={<Empty icon={IconFileOff} title="This document has no text" />}>
      {(items) => (
        <div>
          {items.map((fragment, index) => {
            const { id, title, text, locator } = fragment;
            const words = <Words fragment={fragment} text={tidy(text)} />;
            return (
              <div
                key={id}
                className={classes.passage}
                onPointerEnter={() => setPointedId(id)}
                onFocus={() => setPointedId(id)}
                data-narrow={hasPages || undefined}
                aria-current={id === target || undefined}
                ref={id === target && !fragments.query.hasNextPage ? reveal : undefined}
              >
                <Anchor component="button" size="xs" ta="left" pt={4} onClick={() => choose(id)}>
                  {describeLandmark({ ...locator, heading: undefined }) || `passage ${index + 1}`}
                </Anchor>
                <div>
                  {title && title !== items[index - 1]?.title && !text.includes(title) && (
                    <Title order={2} size="h3">
                      {title}
                    </Title>
                  )}
                  <div className="evidence" dir="auto">
                    {id === target ? <mark>{words}</mark> : words}
                  </div>
                  <PassageActions fragment={fragment} isShown={id === target || id === pointedId} />
                </div>
              </div>
            );
          })}
        </div>
      )}
    </PagedList>
  );
}
