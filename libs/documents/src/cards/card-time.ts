import ICAL from 'ical.js';
import { utcOffset } from '../conversation/written-date';

export type CardProperty = InstanceType<typeof ICAL.Property>;

const formats = new Map<string, Intl.DateTimeFormat>();

/** A date or a time as ISO 8601, with the offset of the zone that it names. Undefined for other values. */
export function timeOf(property: CardProperty): string | undefined {
  const written = String(property.jCal[3]).replace(/T::$/, '');
  if (!/^(date|date-time)$/.test(property.type) || !/^\d{4}-\d\d-\d\d(T\d\d:\d\d:\d\dZ?)?$/.test(written))
    return undefined;
  const zone = property.getFirstParameter('tzid');
  if (!zone || !/T.{8}$/.test(written)) return written;
  const time = property.getFirstValue();
  const isDefined = time instanceof ICAL.Time && time.zone !== ICAL.Timezone.localTimezone;
  const minutes = isDefined ? time.utcOffset() / 60 : namedOffset(zone, Date.parse(`${written}Z`));
  return minutes === undefined ? written : written + utcOffset(minutes);
}

/** Many programs name a zone such as Europe/Oslo without defining it. */
function namedOffset(timeZone: string, wallClockMs: number): number | undefined {
  try {
    const format =
      formats.get(timeZone) ?? new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
    formats.set(timeZone, format);
    const at = (epochMs: number): number => {
      const [, sign = '+', hours = 0, minutes = 0] =
        /GMT([+-])(\d\d):(\d\d)/.exec(format.format(epochMs)) ?? [];
      return Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes));
    };
    return at(wallClockMs - at(wallClockMs) * 60_000);
  } catch {
    return undefined;
  }
}
