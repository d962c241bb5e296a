import { Checkbox, Select, SimpleGrid, TextInput } from '@mantine/core';
import { describeOffset, queryYear, type When, whenSchema } from '@trails/contracts';
import type { ReactNode } from 'react';
import { isoOffset } from '../ui/format';

/** A time as it is typed. */
export interface WhenDraft {
  day: string;
  time: string;
  zone: string;
  until: string;
  isApproximate: boolean;
}

const ODD_OFFSETS = [-570, -210, -150, 210, 270, 330, 345, 390, 570, 630, 765];
const ZONES = [...Array.from({ length: 27 }, (_, at) => (at - 12) * 60), ...ODD_OFFSETS]
  .sort((left, right) => left - right)
  .map((offset) => ({ value: offset === 0 ? 'Z' : isoOffset(offset), label: describeOffset(offset) }));

export function toDraft({ date, until = '', isApproximate = false }: When): WhenDraft {
  const zone = /T.*(Z|[+-]\d\d:\d\d)$/.exec(date)?.[1].replace('+00:00', 'Z') ?? '';
  return {
    day: date.slice(0, 10),
    time: date.slice(11, 16),
    zone,
    until: until.slice(0, 16).replace('T', ' '),
    isApproximate,
  };
}

/** Throws an error that says what to mend. */
export function toWhen({ day, time, zone, until, isApproximate }: WhenDraft): When {
  if (/^\d{1,3}(-|$)/.test(day)) throw new Error(queryYear(day.split('-')[0].padStart(4, '0')));
  if (time && day.length < 10) throw new Error('A time of day needs a whole date, such as 2024-03-06.');
  const join = (date: string, clock?: string): string =>
    clock ? `${date}T${clock}${zone && `:00${zone}`}` : date;
  const [endDay, endTime] = /^\d\d:/.test(until) ? [day, until] : until.trim().split(/[ T]/);
  const parsed = whenSchema.safeParse({
    date: join(day, time),
    until: join(endDay, endTime) || undefined,
    isApproximate: isApproximate || undefined,
  });
  if (!parsed.success) throw new Error('Write a date as 2024, 2024-03 or 2024-03-06.');
  return parsed.data;
}

export function WhenFields({
  draft,
  onChange,
}: {
  draft: WhenDraft;
  onChange: (draft: WhenDraft) => void;
}): ReactNode {
  const set = (change: Partial<WhenDraft>): void => onChange({ ...draft, ...change });
  return (
    <>
      <SimpleGrid cols={2}>
        <TextInput
          label="Date"
          description="A year, a month or a day."
          placeholder="yyyy-mm-dd"
          required
          value={draft.day}
          onChange={(event) => set({ day: event.currentTarget.value.trim() })}
        />
        <TextInput
          label="Until"
          description="For a span: a date, a time or both."
          placeholder="yyyy-mm-dd hh:mm"
          value={draft.until}
          onChange={(event) => set({ until: event.currentTarget.value })}
        />
        <TextInput
          type="time"
          label="Time of day"
          value={draft.time}
          onChange={(event) => set({ time: event.currentTarget.value })}
        />
        <Select
          label="Zone"
          placeholder="Unknown"
          data={ZONES}
          disabled={!draft.time}
          value={draft.zone || null}
          onChange={(zone) => set({ zone: zone ?? '' })}
        />
      </SimpleGrid>
      <Checkbox
        label="Approximate"
        checked={draft.isApproximate}
        onChange={(event) => set({ isApproximate: event.currentTarget.checked })}
      />
    </>
  );
}
