import type { Prisma } from './generated/client';

export type Queries = Prisma.TransactionClient;

/** A tagged template whose values travel as parameters. Statements run in the order of the calls. */
export type Sql = <Row = never>(strings: TemplateStringsArray, ...values: unknown[]) => Promise<Row[]>;

/** An open transaction in which row-level security shows one workspace and no other. */
export interface SqlTenant {
  readonly sql: Sql;
  readonly workspaceId: string;
  /** Runs after the rest of the work, inside the transaction. */
  beforeCommit(step: () => Promise<unknown>): void;
  /** Runs once the transaction has committed. A failure is reported and does not undo the commit. */
  afterCommit(effect: () => unknown): void;
}

/** The same with Prisma's models. */
export interface Tenant extends SqlTenant {
  readonly db: Queries;
}

/** Binds the rest of an open transaction to a workspace. */
export async function enterWorkspace(sql: Sql, workspaceId: string): Promise<void> {
  await sql`SELECT set_config('trails.workspace', ${workspaceId}, true)`;
}

/** Prisma promises no order among calls that overlap, so each waits for the one before. */
export function sqlThrough(db: Queries): Sql {
  let last: Promise<unknown> = Promise.resolve();
  return <Row>(strings: TemplateStringsArray, ...values: unknown[]) => {
    const rows = last.then(() => db.$queryRaw<Row[]>(strings, ...values));
    last = rows.catch(() => undefined);
    return rows;
  };
}
