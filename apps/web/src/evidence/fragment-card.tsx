import { Anchor, Badge, Group, Stack, Text, UnstyledButton } from '@mantine/core';
import { IconFileText } from '@tabler/icons-react';
import { type CitedFragment, describeLandmark } from '@trails/contracts';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useCase } from '../app/scope';
import type { FragmentProps } from '../app/shared-props';
import { StartHereAction } from '../ask/start-here-action';
import { CollectActions } from '../casebook/collect-actions';
import { FragmentMarks } from '../commons/fragment-marks';
import { ThreadAction } from '../conversations/thread-action';
import { DrawLinkAction } from '../corrections/draw-link-action';
import { Rationale } from '../models/rationale';
import { CommentAction } from '../teamwork/comment-action';
import { SuppressAction } from '../what-if/suppress-action';
import { baseName, calm, describeSource, sourcePath, withoutMasthead } from './citation';
import classes from './evidence.module.css';
import { Marked, Quotation, Words } from './quotation';

const NO_TERMS: string[] = [];
/** More than fits on a row's two lines. */
const ROW_LENGTH = 400;

interface CardProps extends FragmentProps {
  /** Words to highlight. */
  terms?: string[];
  /** The words to mark, in place of those of the run's answer. */
  quote?: { start: number; end: number };
  /** Never folds a long passage. */
  whole?: boolean;
  /** Controls of the caller's own, before the usual ones. */
  actions?: ReactNode;
  /** Shown between the citation and the actions. */
  children?: ReactNode;
}

export function SourceLink({ fragment }: { fragment: CitedFragment }): ReactNode {
  const place = describeLandmark(fragment.locator);
  return (
    <Anchor
      component={Link}
      to={sourcePath(useCase().path, fragment)}
      size="xs"
      title={fragment.documentName}
      style={{ overflowWrap: 'anywhere' }}
    >
      <IconFileText size={13} style={{ verticalAlign: -2, marginRight: 4 }} aria-hidden />
      {baseName(fragment.documentName)}
      {place && `, ${place}`}
    </Anchor>
  );
}

export function Citation({ fragment }: { fragment: CitedFragment }): ReactNode {
  return (
    <div>
      {fragment.erased ? <Badge color="red">Erased by an admin</Badge> : <SourceLink fragment={fragment} />}
      {fragment.superseded && (
        <Badge color="gray" ml="xs">
          Earlier reading
        </Badge>
      )}
      {fragment.withdrawn && (
        <Badge color="red" ml="xs">
          Withdrawn
        </Badge>
      )}
      <Text size="xs" c="dimmed">
        {describeSource(fragment)}
      </Text>
    </div>
  );
}

/** A fragment, word for word, with its citation and whatever can be done to it. */
export function FragmentCard({
  fragment,
  run,
  terms = NO_TERMS,
  whole,
  quote,
  actions,
  children,
}: CardProps): ReactNode {
  const quoted = quote && {
    ...quote,
    fragmentId: fragment.id,
    text: fragment.text.slice(quote.start, quote.end),
  };
  const answer = quoted ? { quotes: [quoted] } : run?.result?.answer;
  return (
    <Stack component="article" gap={5} miw={0}>
      {fragment.title && (
        <Text size="sm" fw={600} lineClamp={2} lh={1.35}>
          <Marked text={fragment.title} terms={terms} />
        </Text>
      )}
      <Quotation fragment={fragment} terms={terms} whole={whole} answer={answer} />
      <Citation fragment={fragment} />
      {children}
      <Group gap={2} ml={-4}>
        {actions}
        <ThreadAction fragment={fragment} />
        <Rationale fragment={fragment} run={run} />
        <FragmentMarks fragment={fragment} run={run} />
        <CollectActions fragment={fragment} run={run} />
        <CommentAction fragment={fragment} run={run} />
        <SuppressAction fragment={fragment} run={run} />
        <StartHereAction fragment={fragment} run={run} />
        <DrawLinkAction fragment={fragment} run={run} />
      </Group>
    </Stack>
  );
}

interface RowProps {
  fragment: CitedFragment;
  note?: ReactNode;
  onClick: () => void;
}

/** A fragment in a few lines, as a button in a list. */
export function FragmentRow({ fragment, note, onClick }: RowProps): ReactNode {
  return (
    <UnstyledButton className={classes.row} onClick={onClick}>
      {note && (
        <Text component="span" display="block" size="xs" fw={600} c="var(--trail-text)">
          {note}
        </Text>
      )}
      <Text component="span" className="evidence" dir="auto" lineClamp={2} style={{ whiteSpace: 'normal' }}>
        <Words fragment={fragment} text={withoutMasthead(fragment).slice(0, ROW_LENGTH)} />
      </Text>
      <Text component="span" display="block" size="xs" c="dimmed" truncate>
        {[
          fragment.title && calm(fragment.title),
          baseName(fragment.documentName),
          describeLandmark(fragment.locator),
        ]
          .filter(Boolean)
          .join(' · ')}
      </Text>
    </UnstyledButton>
  );
}
