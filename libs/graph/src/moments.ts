const ZONE = /T.*(?:Z|([+-])(\d\d):?(\d\d))$/;
const MINUTE_MS = 60_000;

/** Minutes ahead of UTC. Undefined where an ISO 8601 date gives no zone. */
export function offsetOf(date: string): number | undefined {
  const zone = date.length > 16 ? ZONE.exec(date) : null;
  if (!zone) return undefined;
  return zone[1] ? (zone[1] === '-' ? -1 : 1) * (Number(zone[2]) * 60 + Number(zone[3])) : 0;
}

/** What clocks at `offset` showed, with no zone, so that such texts sort in time order. A date with no zone is kept. */
export function onClockAt(date: string, offset: number): string {
  const own = offsetOf(date);
  if (own === undefined) return date;
  if (own === offset && date[16] === ':') return date.slice(0, 19);
  const moment = new Date(new Date(date).getTime() + offset * MINUTE_MS);
  return Number.isNaN(moment.getTime()) ? date : moment.toISOString().slice(0, 19);
}

/** Milliseconds since 1970. A date with no zone is read at `offset`. */
export function instantOf(date: string, offset = 0): number {
  if (offsetOf(date) !== undefined) return new Date(date).getTime();
  return new Date(date.length > 10 ? `${date}Z` : date).getTime() - offset * MINUTE_MS;
}

/** The zone that most of the dates give, or UTC where none gives one. */
export function commonestOffset(dates: Iterable<string | undefined>): number {
  const counts = new Map<number, number>();
  for (const date of dates) {
    const offset = date === undefined ? undefined : offsetOf(date);
    if (offset !== undefined) counts.set(offset, (counts.get(offset) ?? 0) + 1);
  }
  return [...counts].sort((left, right) => right[1] - left[1] || left[0] - right[0]).at(0)?.[0] ?? 0;
}
