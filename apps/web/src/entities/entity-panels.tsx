import { Anchor, Group, Stack, Text } from '@mantine/core';
import type { EntityProfile, MentionQuery } from '@trails/contracts';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useCase } from '../app/scope';
import { useOpenFragment } from '../evidence/use-open-fragment';
import { count, formatNumber } from '../ui/format';
import { Section } from '../ui/page';
import classes from './entities.module.css';
import { EntityLink } from './entity-links';

interface PanelProps {
  profile: EntityProfile;
  /** Narrows the mentions to the fragments behind a figure. */
  onShow: (part: MentionQuery['part'], otherId?: string) => void;
}

function Figure({
  label,
  children,
  onClick,
}: {
  label: string;
  children: string;
  onClick: () => void;
}): ReactNode {
  return (
    <Anchor
      component="button"
      type="button"
      size="sm"
      aria-label={`${children} ${label}`}
      onClick={onClick}
      flex="none"
    >
      {children}
    </Anchor>
  );
}

export function Facts({ profile: { facts, factCount } }: Pick<PanelProps, 'profile'>): ReactNode {
  const [, open] = useOpenFragment();
  if (facts.length === 0) return null;
  return (
    <Section
      title="Facts"
      description={
        factCount > facts.length &&
        `From the first ${facts.length} of ${count(factCount, 'table row')}. The rest are among its mentions.`
      }
    >
      {facts.map(({ fragmentId, documentName, cells }) => (
        <Stack key={fragmentId} gap={6} align="stretch">
          <Anchor component="button" type="button" size="sm" ta="left" onClick={() => open(fragmentId)}>
            A row of {documentName}
          </Anchor>
          <dl className={classes.facts}>
            {cells.map(({ column, value }, at) => (
              <div key={at}>
                <dt>{column}</dt>
                <dd>{value}</dd>
              </div>
            ))}
          </dl>
        </Stack>
      ))}
    </Section>
  );
}

export function Ties({ profile: { ties }, onShow }: PanelProps): ReactNode {
  if (ties.length === 0) return null;
  return (
    <Section
      title="Often named with"
      description="The most telling first: a long list of names counts for little."
    >
      <ul className={classes.rows}>
        {ties.map(({ entity, sharedCount }) => (
          <li key={entity.id}>
            <EntityLink entity={entity} />
            <Figure label={`with ${entity.label}`} onClick={() => onShow('all', entity.id)}>
              {`${formatNumber(sharedCount)} shared`}
            </Figure>
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function Mail({ profile: { id, mail }, onShow }: PanelProps): ReactNode {
  const { path } = useCase();
  if (mail.sent + mail.received === 0) return null;
  return (
    <Section
      title="Mail"
      description={`Sent ${count(mail.sent, 'message')} and received ${formatNumber(mail.received)}.`}
      actions={
        <Anchor component={Link} to={`${path}/timeline/threads?with=${id}`} size="sm">
          Threads
        </Anchor>
      }
    >
      <ul className={classes.rows}>
        {mail.correspondents.map(({ entity, sent, received }) => (
          <li key={entity.id}>
            <EntityLink entity={entity} />
            <Group gap="sm" wrap="nowrap" flex="none">
              {sent > 0 && (
                <Figure
                  label={entity.label}
                  onClick={() => onShow('sent', entity.id)}
                >{`${formatNumber(sent)} to`}</Figure>
              )}
              {received > 0 && (
                <Figure
                  label={entity.label}
                  onClick={() => onShow('received', entity.id)}
                >{`${formatNumber(received)} from`}</Figure>
              )}
            </Group>
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function Spellings({ profile: { spellings } }: Pick<PanelProps, 'profile'>): ReactNode {
  return (
    <Text size="sm" style={{ overflowWrap: 'anywhere' }}>
      <Text span inherit c="dimmed">
        Written as{' '}
      </Text>
      {spellings.map(({ spelling, count: uses }) => `${spelling} (${formatNumber(uses)})`).join(' · ')}
    </Text>
  );
}
