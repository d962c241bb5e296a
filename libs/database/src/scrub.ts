import { setTimeout as sleep } from 'node:timers/promises';
import { type Client, DatabaseError } from 'pg';
import { asOwner } from './backup/dump';

const POLL_MS = 50;
/** The longest that other work waits for a table that is being rewritten. */
const COURTESY_MS = 500;
const SNAPSHOT_PATIENCE_MS = 30_000;
const QUERY_CANCELED = '57014';

/** One pass over the database. It covers the requests that were there when it began. */
interface Round {
  requestIds: string[];
  /** No row that died before this transaction may be copied. */
  barrier: string;
  tables: Set<string>;
}

export interface ScrubOptions {
  /** Requests older than this no longer give way to other work. */
  giveWayForMs: number;
  /** Makes it give up at once. */
  signal?: AbortSignal;
}

/**
 * Takes deleted rows out of the files of a Postgres in which we are superuser. A plain VACUUM leaves their
 * bytes in each page's free space, so every table is written anew, and then the write-ahead log is dropped.
 */
export class Scrubber {
  private round?: Round;

  constructor(private readonly ownerUrl: string) {}

  async isDue(): Promise<boolean> {
    return asOwner(
      this.ownerUrl,
      async (owner) => (await column(owner, 'TABLE setup.scrub_requests LIMIT 1')).length > 0,
    );
  }

  /** Does what it can, and goes on from there when called again. True once no request is left. */
  async advance({ giveWayForMs, signal }: ScrubOptions): Promise<boolean> {
    return asOwner(this.ownerUrl, async (owner) => {
      while ((this.round ??= await beginRound(owner))) {
        const { requestIds, barrier, tables } = this.round;
        if (!(await outwaitSnapshots(owner, barrier, signal))) return false;
        const [givesWay] = await column<boolean>(
          owner,
          `SELECT min(requested_at) > now() - $1 * interval '1 ms' FROM setup.scrub_requests`,
          [giveWayForMs],
        );
        for (const table of tables) {
          if (!signal?.aborted && (await this.rewrite(owner, table, givesWay, signal))) tables.delete(table);
        }
        if (tables.size > 0) return false;
        await dropWriteAheadLog(owner);
        await owner.query('DELETE FROM setup.scrub_requests WHERE transaction_id = ANY ($1::xid8[])', [
          requestIds,
        ]);
        this.round = undefined;
      }
      return true;
    });
  }

  /** The rewrite locks the table, so a second connection watches for whoever waits. False where it gave way. */
  private async rewrite(
    owner: Client,
    table: string,
    givesWay: boolean,
    signal?: AbortSignal,
  ): Promise<boolean> {
    const [pid] = await column<number>(owner, 'SELECT pg_backend_pid()');
    let isRunning = true;
    const watch = async (watcher: Client): Promise<void> => {
      while (isRunning) {
        if (signal?.aborted || (givesWay && (await isWaitedFor(watcher, pid))))
          await watcher.query('SELECT pg_cancel_backend($1)', [pid]);
        await sleep(POLL_MS);
      }
    };
    const rewriting = owner
      .query(`VACUUM FULL ${table}`)
      .then(
        () => true,
        (error: unknown) => {
          if (error instanceof DatabaseError && error.code === QUERY_CANCELED) return false;
          throw error;
        },
      )
      .finally(() => (isRunning = false));
    // Most tables are done before a watcher could connect.
    await Promise.race([rewriting, sleep(POLL_MS)]);
    return (await Promise.all([rewriting, isRunning && asOwner(this.ownerUrl, watch)]))[0];
  }
}

async function column<Value = string>(
  client: Client,
  text: string,
  values: unknown[] = [],
): Promise<Value[]> {
  return (await client.query<[Value]>({ text, values, rowMode: 'array' })).rows.map(([value]) => value);
}

/** The planner's statistics quote values, so they are taken again. Those of an empty table would stay. */
async function beginRound(owner: Client): Promise<Round | undefined> {
  const requestIds = await column(owner, 'SELECT transaction_id FROM setup.scrub_requests');
  if (requestIds.length === 0) return undefined;
  const ours = `FROM pg_class WHERE relnamespace = 'public'::regnamespace`;
  const tables = await column(owner, `SELECT oid::regclass::text ${ours} AND relkind = 'r'`);
  await owner.query(`BEGIN; ANALYZE ${tables.join(', ')};
    DELETE FROM pg_statistic WHERE starelid IN (SELECT oid ${ours}) AND NOT xmin = pg_current_xact_id()::xid`);
  const [barrier] = await column(owner, 'SELECT pg_current_xact_id()::xid');
  await owner.query('COMMIT');
  return { requestIds, barrier, tables: new Set([...tables, 'pg_statistic']) };
}

/** A rewrite keeps whatever an open transaction, such as a backup's, can still see. */
async function outwaitSnapshots(owner: Client, barrier: string, signal?: AbortSignal): Promise<boolean> {
  const older = `SELECT pid FROM pg_stat_activity
    WHERE greatest(age(backend_xmin), age(backend_xid)) >= age($1::xid) AND pid <> pg_backend_pid()`;
  for (const deadline = Date.now() + SNAPSHOT_PATIENCE_MS; Date.now() < deadline && !signal?.aborted;) {
    if ((await column(owner, older, [barrier])).length === 0) return true;
    await sleep(POLL_MS);
  }
  return false;
}

async function isWaitedFor(watcher: Client, pid: number): Promise<boolean> {
  const waiting = `SELECT pid FROM pg_locks
    WHERE waitstart < clock_timestamp() - $2 * interval '1 ms' AND (pid = $1 OR $1 = ANY (pg_blocking_pids(pid)))`;
  return (await column(watcher, waiting, [pid, COURTESY_MS])).length > 0;
}

/** A checkpoint removes the log's files up to the current one. Any beyond it were recycled once, and are used up first. */
async function dropWriteAheadLog(owner: Client): Promise<void> {
  const files = await column(
    owner,
    `SELECT name FROM pg_ls_waldir() WHERE name >= pg_walfile_name(pg_current_wal_insert_lsn())`,
  );
  for (let left = files.length; left > 0; left--) {
    // A log that is empty since the last switch does not switch.
    await owner.query(`SELECT pg_logical_emit_message(false, 'scrub', ''), pg_switch_wal()`);
  }
  await owner.query('CHECKPOINT');
}
