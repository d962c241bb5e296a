import type { Scrubber } from '@trails/database';
import { repeat } from '@trails/features/core';
import { CliError, reasonOf } from '../../cli-error';
import type { PrivatePostgres } from './private-postgres';

const HOUR_MS = 3600_000;
/** With a look at least every hour, this leaves time to be done within a day. */
const GIVE_WAY_FOR_MS = 20 * HOUR_MS;
const UNFINISHED = "Erased text is still in the database's files";

/** Rids the private Postgres's files of erased text, now and then. The returned function stops that, and finishes the work. */
export function startScrubbing({ ownerUrl, lost }: PrivatePostgres, intervalMs: number): () => Promise<void> {
  const loading: Promise<Scrubber> = import('@trails/database').then(
    ({ Scrubber }) => new Scrubber(ownerUrl),
  );
  const stopping = new AbortController();
  let isLost = false;
  void lost.then(() => (isLost = true));
  const stopLooking = repeat(
    Math.min(intervalMs, HOUR_MS),
    async () =>
      void (await (await loading).advance({ giveWayForMs: GIVE_WAY_FOR_MS, signal: stopping.signal })),
    (error) => console.error(`${UNFINISHED}: ${reasonOf(error)}`),
  );
  return async () => {
    stopping.abort();
    await stopLooking();
    const scrubber = await loading;
    if (isLost || !(await scrubber.isDue())) return;
    console.error("Rewriting the database's files without what was erased...");
    const cause = await scrubber
      .advance({ giveWayForMs: 0 })
      .then((isDone) => !isDone && 'a backup or another client is reading it', reasonOf);
    if (cause) throw new CliError(`${UNFINISHED}: ${cause}. The server goes on with this when it next runs.`);
  };
}
