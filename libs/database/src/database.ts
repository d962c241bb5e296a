import { PrismaPg } from '@prisma/adapter-pg';
import { escapeLiteral, Pool } from 'pg';
import { copyRows, type InlineQuery, type TakeRow } from './binary-rows';
import { PrismaClient } from './generated/client';
import { Heartbeat } from './heartbeat';
import { Places } from './places';
import {
  column,
  enterWorkspace,
  type Pending,
  type Task,
  type Transaction,
  transactionOn,
} from './transaction';

const POOL_SIZE = 10;
/** Whoever waits for a lock holds a connection, so no case or workspace may have them all. */
const LOCKERS = { perCase: 3, perWorkspace: 6 };
const BYTE_STREAMS = { all: 4, perWorkspace: 2 };
const IDLE_CONNECTION_MS = 60_000;
// Storing a large document is one transaction, so the limits are those of the slowest honest work.
const TRANSACTION_LIMITS = { maxWait: 30_000, timeout: 600_000 };

export interface DatabaseHooks {
  reportError(this: void, error: unknown): void;
  /** What to throw when the case to be locked is not there. */
  missingCase(this: void): Error;
}

class MoreCasesToLock extends Error {}

/** Opens transactions. A case's lock is taken first, so two transactions never wait for each other. */
export class Database {
  readonly heartbeat: Heartbeat;
  private readonly client: PrismaClient;
  private readonly pool: Pool;
  /** Apart, so that a transaction which reads a blob never waits for another's connection. */
  private readonly bytePool: Pool;
  private readonly caseLockers = new Places(LOCKERS.perCase);
  private readonly workspaceLockers = new Places(LOCKERS.perWorkspace);
  private readonly byteReaders = new Places(BYTE_STREAMS.perWorkspace);

  constructor(
    url: string,
    private readonly hooks: DatabaseHooks = {
      reportError: () => undefined,
      missingCase: () => new Error('No such case.'),
    },
  ) {
    this.heartbeat = new Heartbeat(url);
    const options = { connectionString: url, idleTimeoutMillis: IDLE_CONNECTION_MS, allowExitOnIdle: true };
    // A pool repeats the errors of idle connections, which their own listeners have reported.
    const openPool = (max: number): Pool =>
      new Pool({ ...options, ...this.heartbeat.options, max })
        .on('connect', (client) => client.on('error', hooks.reportError))
        .on('error', () => undefined);
    [this.pool, this.bytePool] = [openPool(POOL_SIZE), openPool(BYTE_STREAMS.all)];
    this.client = new PrismaClient({
      adapter: new PrismaPg(this.pool),
      transactionOptions: TRANSACTION_LIMITS,
      // Any other format takes a stack trace for every query.
      errorFormat: 'minimal',
    });
  }

  /** For what belongs to no workspace: accounts, sessions and the outbox. Workspaces' tables read as empty. */
  outside<Result>(work: Task<Result>): Promise<Result> {
    return this.open('', work);
  }

  inWorkspace<Result>(workspaceId: string, work: Task<Result>): Promise<Result> {
    return this.open(workspaceId, work);
  }

  /** For any change to a case. Its lock orders the changes. */
  inCase<Result>(
    { workspaceId, caseId }: { workspaceId: string; caseId: string },
    work: Task<Result>,
  ): Promise<Result> {
    return this.caseLockers.take(caseId, () =>
      this.workspaceLockers.take(workspaceId, () =>
        this.open(workspaceId, async (tx, pending) => {
          if ((await lockCases(tx, [caseId], pending)) === 0) throw this.hooks.missingCase();
          return work(tx);
        }),
      ),
    );
  }

  /**
   * For a change to several cases. `hold` takes the lock that keeps the answer of `find` from growing.
   * Where it has grown by then, the transaction starts again.
   */
  async inCases<Result>(
    workspaceId: string,
    { find, hold }: { find: Task<string[]>; hold?: Task<void> },
    work: (tx: Transaction, caseIds: string[]) => Promise<Result>,
  ): Promise<Result> {
    const attempt = async (tx: Transaction, pending: Pending): Promise<Result> => {
      await lockCases(tx, await find(tx), pending);
      await hold?.(tx);
      const caseIds = await find(tx);
      if (!caseIds.every((id) => pending.lockedCaseIds.has(id))) throw new MoreCasesToLock();
      return work(tx, caseIds);
    };
    for (;;) {
      try {
        return await this.workspaceLockers.take(workspaceId, () => this.open(workspaceId, attempt));
      } catch (error) {
        if (!(error instanceof MoreCasesToLock)) throw error;
      }
    }
  }

  /** For blobs. It sees only what is committed, and hands the rows over as they arrive. */
  streamRows(workspaceId: string, query: InlineQuery, take: TakeRow): Promise<void> {
    return this.byteReaders.take(workspaceId, async () => {
      const client = await this.bytePool.connect();
      try {
        await client.query(`BEGIN; SET LOCAL trails.workspace = ${escapeLiteral(workspaceId)}`);
        await copyRows(client, query, take);
        await client.query('COMMIT');
        client.release();
      } catch (error) {
        // A connection cannot leave a `COPY` half way, so it is closed.
        client.release(true);
        throw error;
      }
    });
  }

  async close(): Promise<void> {
    await this.heartbeat.stop();
    await this.client.$disconnect();
    for (const pool of [this.pool, this.bytePool]) if (!pool.ending) await pool.end();
  }

  private async open<Result>(
    workspaceId: string,
    work: (tx: Transaction, pending: Pending) => Promise<Result>,
  ): Promise<Result> {
    const pending: Pending = { lastSteps: [], effects: [], lockedCaseIds: new Set() };
    const result = await this.client.$transaction(async (client) => {
      if (workspaceId) await enterWorkspace(client, workspaceId);
      const outcome = await work(transactionOn(client, workspaceId, pending), pending);
      for (const step of pending.lastSteps) await step();
      return outcome;
    });
    for (const effect of pending.effects) await Promise.resolve().then(effect).catch(this.hooks.reportError);
    return result;
  }
}

/** Returns how many of the cases exist. */
async function lockCases(tx: Transaction, caseIds: string[], { lockedCaseIds }: Pending): Promise<number> {
  const locked = await tx.rows({ id: column.text })`
    SELECT id FROM cases WHERE id = ANY (${caseIds}::uuid[]) ORDER BY id FOR NO KEY UPDATE`;
  for (const { id } of locked) lockedCaseIds.add(id);
  return locked.length;
}
