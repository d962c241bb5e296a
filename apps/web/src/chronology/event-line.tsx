import { Anchor, Group, Stack, Text } from '@mantine/core';
import {
  ASSUMPTIONS,
  bodyStartOf,
  type CitedFragment,
  capitalise,
  type ChronologyEvent,
  describeOffset,
  describePeriod,
  describeWhen,
  describeZone,
} from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { calm, splitAtColumnNames, withoutMasthead } from '../evidence/citation';
import { SourceLink } from '../evidence/fragment-card';
import { Words } from '../evidence/quotation';
import { HitCard } from '../explore/hit-list';
import { count, formatSourceDate, shorten } from '../ui/format';
import classes from './chronology.module.css';
import { EventActions } from './event-actions';
import { isAdded } from './event-dialog';

const EXCERPT_LENGTH = 260;
const CELL_LENGTH = 90;

interface LineProps {
  event: ChronologyEvent;
  /** The chronology's zone. */
  offset: number | null;
}

/** Says why 11:30 in one zone stands after 17:00 in another. */
function inZone(date: string, offset: number | null): string | false {
  if (
    offset === null ||
    !describeZone(date).startsWith('UTC') ||
    describeZone(date) === describeOffset(offset)
  )
    return false;
  return `${new Date(Date.parse(date) + offset * 60_000).toISOString().slice(11, 16)} in ${describeOffset(offset)}`;
}

function excerptOf(fragment: CitedFragment): string {
  if (fragment.thread) return shorten(fragment.text.slice(bodyStartOf(fragment.text)), EXCERPT_LENGTH);
  const pieces = splitAtColumnNames(fragment);
  if (pieces.length === 1) return shorten(withoutMasthead(fragment), EXCERPT_LENGTH);
  // One long cell, such as a list of recipients, must not crowd out the rest.
  const cells = pieces.map((piece) =>
    piece.length > CELL_LENGTH ? `${shorten(piece, CELL_LENGTH)}; ` : piece,
  );
  return shorten(cells.join(''), 2 * EXCERPT_LENGTH);
}

function describeAuthor({ source, recipients = [] }: CitedFragment): string | undefined {
  const others = recipients.length > 1 ? ` and ${count(recipients.length - 1, 'other')}` : '';
  return source && recipients.length > 0
    ? `${source} to ${recipients[0].replace(/ <.*/, '')}${others}`
    : source;
}

/** The time within its heading's day, and what qualifies it. */
function Clock({ event: { when, period }, offset }: LineProps): ReactNode {
  const { date, until, partOfDay, isApproximate } = when;
  const untimed = date.length === 10 ? 'No time given' : date.length === 7 ? 'No day given' : 'Year only';
  const time = date.slice(11, 16) || (partOfDay && capitalise(partOfDay));
  const remarks = [
    !date.startsWith(period) && `on ${describePeriod(date)}`,
    until &&
      `to ${until.length > 10 && until.startsWith(period) ? until.slice(11, 16) : describePeriod(until)}`,
    describeZone(date),
    inZone(date, offset),
    !time && !until && untimed,
    !time && isApproximate && 'roughly',
  ];
  return (
    <div title={describeWhen(when)}>
      {time && <time dateTime={date}>{isApproximate ? `About ${time}` : time}</time>}
      <Text size="xs" c="dimmed" mt={time ? 0 : 3}>
        {remarks.filter(Boolean).join(', ')}
      </Text>
    </div>
  );
}

function describeBasis(event: ChronologyEvent): string {
  const { foundWhen, edited, assumptions, fragment } = event;
  if (isAdded(event)) return `Added by ${edited?.by.name}${fragment ? '' : ', with no passage cited'}`;
  if (foundWhen) return `Corrected from ${describeWhen(foundWhen)}; last changed by ${edited?.by.name}`;
  if (event.basis === 'document')
    return (fragment?.thread ?? fragment?.locator.row) ? '' : 'The document’s own date';
  return assumptions.map((each) => ASSUMPTIONS[each]).join('; ');
}

function Toggle({
  isOpen,
  onClick,
  children,
}: {
  isOpen: boolean;
  onClick: () => void;
  children: string;
}): ReactNode {
  return (
    <Anchor component="button" size="xs" aria-expanded={isOpen} onClick={onClick}>
      {children}
    </Anchor>
  );
}

export function EventLine({ event, offset }: LineProps): ReactNode {
  const { fragment, quote, words, text, reprints, reprintCount, period } = event;
  const [opened, setOpened] = useState<'passage' | 'reprints'>();
  const toggle = (part: typeof opened): { isOpen: boolean; onClick: () => void } => ({
    isOpen: opened === part,
    onClick: () => setOpened(opened === part ? undefined : part),
  });
  const terms = [...(fragment?.matches ?? []), ...(words ? [words.replace(/\s+/g, ' ')] : [])];
  // A cell means little without the start of its row.
  const lead =
    quote && fragment?.locator.row && !fragment.thread && !fragment.text.startsWith(quote)
      ? `${shorten(fragment.text.split('; ', 2).join('; '), 90)}; `
      : '';
  const written =
    fragment?.date && !fragment.date.startsWith(period) && `written ${formatSourceDate(fragment.date)}`;
  const cards = {
    passage: fragment ? [{ ...fragment, matches: terms }] : [],
    reprints: reprints.map((each) => ({ ...each, matches: terms })),
  };
  return (
    <li className={classes.event} data-pinned={event.isPinned || undefined}>
      <Clock event={event} offset={offset} />
      <Stack gap={2}>
        {text && (
          <Text size="sm" fw={600} dir="auto" style={{ whiteSpace: 'pre-line', overflowWrap: 'anywhere' }}>
            {text}
          </Text>
        )}
        {!quote && !text && fragment?.title && (
          <Text size="sm" fw={600} lineClamp={1}>
            {calm(fragment.title)}
          </Text>
        )}
        {fragment && (
          <div className="evidence" dir="auto">
            <Words
              fragment={fragment}
              text={quote ? lead + quote.replace(/\s+/g, ' ') : excerptOf(fragment)}
              terms={terms}
            />
          </div>
        )}
        <Group gap="0 10px">
          <Text size="xs" c="dimmed" className={classes.remarks}>
            {[
              fragment && describeAuthor(fragment),
              written,
              fragment?.withdrawn && 'withdrawn',
              describeBasis(event),
            ]
              .filter(Boolean)
              .join(' · ')}
          </Text>
          {fragment && <SourceLink fragment={fragment} />}
          {fragment && <Toggle {...toggle('passage')}>Passage</Toggle>}
          {reprintCount > 0 && (
            <Toggle {...toggle('reprints')}>
              {fragment?.thread ? count(reprintCount, 'copy', 'copies') : count(reprintCount, 'reprint')}
            </Toggle>
          )}
        </Group>
        {opened && (
          <Stack className={classes.opened}>
            {cards[opened].map((hit) => (
              <HitCard key={hit.id} hit={hit} />
            ))}
          </Stack>
        )}
      </Stack>
      <EventActions event={event} />
    </li>
  );
}
