import { Anchor, Badge, Group, Paper, Stack, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { bodyStartOf, describeWhen, type Message, type Party } from '@trails/contracts';
import { Fragment, type ReactNode } from 'react';
import { Link } from 'react-router';
import { useCase } from '../app/scope';
import { SourceLink } from '../evidence/fragment-card';
import { Quotation } from '../evidence/quotation';
import { HitCard } from '../explore/hit-list';
import { count } from '../ui/format';

const RECIPIENTS_SHOWN = 6;
const PASSAGES_SHOWN = 2;

function Name({ party: { label, entityId } }: { party: Party }): ReactNode {
  const { path } = useCase();
  if (!entityId) return label;
  return (
    <Anchor component={Link} to={`${path}/names/${entityId}`} inherit c="inherit">
      {label}
    </Anchor>
  );
}

function More({ onClick, children }: { onClick: () => void; children: string }): ReactNode {
  return (
    <Anchor component="button" size="xs" underline="always" onClick={onClick}>
      {children}
    </Anchor>
  );
}

function Recipients({ to }: { to: Party[] }): ReactNode {
  const [showsAll, { open }] = useDisclosure();
  if (to.length === 0) return null;
  const shown = showsAll ? to : to.slice(0, RECIPIENTS_SHOWN);
  return (
    <Text size="xs" c="dimmed">
      to{' '}
      {shown.map((party, at) => (
        <Fragment key={party.id}>
          {at > 0 && ', '}
          <Name party={party} />
        </Fragment>
      ))}{' '}
      {shown.length < to.length && <More onClick={open}>{`and ${to.length - shown.length} more`}</More>}
    </Text>
  );
}

/** It reads as one text. Opened, each passage is a card that can be marked, saved and discussed. */
export function MessageCard({ message, subject }: { message: Message; subject?: string | null }): ReactNode {
  const { from, date, fragments, further, copies, copyCount } = message;
  const [isOpen, { toggle }] = useDisclosure();
  const texts = message.hasText
    ? fragments.map((hit, at) =>
        at === 0 && hit.thread ? { ...hit, text: hit.text.slice(bodyStartOf(hit.text)).trim() } : hit,
      )
    : [];
  const shown = texts.filter(({ matches }, at) => at < PASSAGES_SHOWN || matches.length > 0);
  const hidden = message.hasText ? texts.length - shown.length + further : 0;
  return (
    <Paper component="li" p="md">
      <Stack gap={6}>
        <div>
          <Group justify="space-between" gap="xs">
            <Group gap="xs">
              <Text size="sm" fw={600}>
                {from ? <Name party={from} /> : 'Unknown author'}
              </Text>
              {message.isQuoted && <Badge color="gray">Known only as quoted</Badge>}
            </Group>
            <Text component="time" dateTime={date ?? undefined} size="sm">
              {date ? describeWhen({ date }) : 'No date'}
            </Text>
          </Group>
          <Recipients to={message.to} />
          {subject && (
            <Text size="xs" c="dimmed">
              Subject: {subject}
            </Text>
          )}
        </div>
        {isOpen
          ? fragments.map((hit) => <HitCard key={hit.id} hit={{ ...hit, title: undefined }} />)
          : shown.map((hit) => (
              <Quotation key={hit.id} fragment={hit} terms={hit.matches} whole={hit.text.length < 1500} />
            ))}
        <Group gap="0 10px">
          {fragments[0] && <SourceLink fragment={fragments[0]} />}
          <More onClick={toggle}>
            {isOpen ? 'Fold' : hidden > 0 ? `Open, with ${count(hidden, 'more passage')}` : 'Open'}
          </More>
          {isOpen && further > 0 && (
            <Text size="xs" c="dimmed">
              The document has {count(further, 'more passage')}.
            </Text>
          )}
          {copyCount > 0 && (
            <Text size="xs" c="dimmed">
              {count(copyCount, 'copy', 'copies')}
              {isOpen && ':'}
            </Text>
          )}
          {isOpen && copies.map((copy) => <SourceLink key={copy.id} fragment={copy} />)}
        </Group>
      </Stack>
    </Paper>
  );
}
