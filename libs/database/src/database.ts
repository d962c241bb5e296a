import { PrismaPg } from '@prisma/adapter-pg';
import { type Prisma, PrismaClient } from './generated/client';
import { statementNames } from './statement-names';

export type Queries = Prisma.TransactionClient;

/** An open transaction in which row-level security shows one workspace and no other. */
export interface Tenant {
  readonly db: Queries;
  readonly workspaceId: string;
  /** Runs after the rest of the work, inside the transaction. */
  beforeCommit(step: () => Promise<unknown>): void;
  /** Runs once the transaction has committed. A failure is reported and does not undo the commit. */
  afterCommit(effect: () => unknown): void;
}

const POOL_SIZE = 10;
/** A new connection starts with no plans, so one is kept through short lulls. */
const IDLE_CONNECTION_MS = 60_000;
// Storing a large document is one transaction, so the limits are those of the slowest honest work.
const TRANSACTION_LIMITS = { maxWait: 30_000, timeout: 600_000 };

export class Database {
  /** Queries outside any workspace: accounts, sessions and the outbox. Tenant tables read as empty. */
  readonly global: PrismaClient;

  constructor(
    url: string,
    private readonly reportError: (error: unknown) => void,
  ) {
    const adapter = new PrismaPg(
      { connectionString: url, max: POOL_SIZE, idleTimeoutMillis: IDLE_CONNECTION_MS },
      { onPoolError: reportError, onConnectionError: reportError, statementNameGenerator: statementNames() },
    );
    this.global = new PrismaClient({ adapter, transactionOptions: TRANSACTION_LIMITS });
  }

  async inWorkspace<Result>(workspaceId: string, work: (tenant: Tenant) => Promise<Result>): Promise<Result> {
    const effects: (() => unknown)[] = [];
    const result = await this.global.$transaction(async (db) => {
      await enterWorkspace(db, workspaceId);
      const lastSteps: (() => Promise<unknown>)[] = [];
      const outcome = await work({
        db,
        workspaceId,
        beforeCommit: (step) => lastSteps.push(step),
        afterCommit: (effect) => effects.push(effect),
      });
      for (const step of lastSteps) await step();
      return outcome;
    });
    for (const effect of effects) await Promise.resolve().then(effect).catch(this.reportError);
    return result;
  }

  /** As `global`, and the person's own memberships of every workspace can be read. */
  async asPerson<Result>(userId: string, work: (db: Queries) => Promise<Result>): Promise<Result> {
    return this.global.$transaction(async (db) => {
      await db.$executeRaw`SELECT set_config('trails.person', ${userId}, true)`;
      return work(db);
    });
  }

  async close(): Promise<void> {
    await this.global.$disconnect();
  }
}

/** Binds the rest of an open transaction to a workspace. */
export async function enterWorkspace(db: Queries, workspaceId: string): Promise<void> {
  await db.$executeRaw`SELECT set_config('trails.workspace', ${workspaceId}, true)`;
}
