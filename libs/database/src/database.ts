import { PrismaPg } from '@prisma/adapter-pg';
import { Pool } from 'pg';
import { copyRows, type InlineQuery, type TakeRow } from './binary-rows';
import { PrismaClient } from './generated/client';
import { inTransaction, withPipeline } from './pipeline';
import { statementNames } from './statement-names';
import { enterWorkspace, type Queries, type Sql, type SqlTenant, sqlThrough, type Tenant } from './tenant';

const POOL_SIZE = 10;
/** A new connection starts with no plans, so one is kept through short lulls. */
const IDLE_CONNECTION_MS = 60_000;
// Storing a large document is one transaction, so the limits are those of the slowest honest work.
const TRANSACTION_LIMITS = { maxWait: 30_000, timeout: 600_000 };

type Step = () => unknown;

export class Database {
  /** Queries outside any workspace: accounts, sessions and the outbox. Tenant tables read as empty. */
  readonly global: PrismaClient;
  private readonly pool: Pool;

  constructor(
    url: string,
    private readonly reportError: (error: unknown) => void,
  ) {
    this.pool = new Pool({
      connectionString: url,
      max: POOL_SIZE,
      idleTimeoutMillis: IDLE_CONNECTION_MS,
      pipeline: true,
    });
    // The pool repeats the errors of idle connections, which their own listeners have reported.
    this.pool.on('connect', (client) => client.on('error', reportError)).on('error', () => undefined);
    this.global = new PrismaClient({
      adapter: new PrismaPg(this.pool, { statementNameGenerator: statementNames() }),
      transactionOptions: TRANSACTION_LIMITS,
      // Any other format takes a stack trace for every query.
      errorFormat: 'minimal',
    });
  }

  async inWorkspace<Result>(workspaceId: string, work: (tenant: Tenant) => Promise<Result>): Promise<Result> {
    return this.withEffects((effects) =>
      this.global.$transaction(async (db) => {
        const sql = sqlThrough(db);
        await enterWorkspace(sql, workspaceId);
        return workAs({ db, sql, workspaceId }, effects, work);
      }),
    );
  }

  /** As `inWorkspace` for work that needs no models, at a fraction of the cost. Every request and run takes it. */
  async sqlInWorkspace<Result>(
    workspaceId: string,
    work: (tenant: SqlTenant) => Promise<Result>,
  ): Promise<Result> {
    const transact = async (sql: Sql, effects: Step[]): Promise<Result> =>
      (await Promise.all([enterWorkspace(sql, workspaceId), workAs({ sql, workspaceId }, effects, work)]))[1];
    return this.withEffects((effects) =>
      this.globalSql((sql) => inTransaction(sql, (inside) => transact(inside, effects))),
    );
  }

  /** For a query of a workspace that returns many bytes. The rows are handed over as they arrive. */
  async eachRowInWorkspace(workspaceId: string, query: InlineQuery, take: TakeRow): Promise<void> {
    await withPipeline(this.pool, (sql, client) =>
      inTransaction(sql, (inside) =>
        Promise.all([enterWorkspace(inside, workspaceId), copyRows(client, query, take)]),
      ),
    );
  }

  /** As `global` for work that needs no models. Each statement commits by itself. */
  async globalSql<Result>(work: (sql: Sql) => Promise<Result>): Promise<Result> {
    return withPipeline(this.pool, work);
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
    if (!this.pool.ending) await this.pool.end();
  }

  private async withEffects<Result>(commit: (effects: Step[]) => Promise<Result>): Promise<Result> {
    const effects: Step[] = [];
    const result = await commit(effects);
    for (const effect of effects) await Promise.resolve().then(effect).catch(this.reportError);
    return result;
  }
}

async function workAs<Access, Result>(
  access: Access,
  effects: Step[],
  work: (tenant: Access & Pick<SqlTenant, 'beforeCommit' | 'afterCommit'>) => Promise<Result>,
): Promise<Result> {
  const lastSteps: Step[] = [];
  const result = await work({
    ...access,
    beforeCommit: (step) => lastSteps.push(step),
    afterCommit: (effect) => effects.push(effect),
  });
  for (const step of lastSteps) await step();
  return result;
}
