import { z } from 'zod';
import type { Prisma } from './generated/client';

/** A tagged template whose values travel as parameters. */
export type RawQuery<Row> = (strings: TemplateStringsArray, ...values: unknown[]) => Promise<Row[]>;

/** An open transaction. Row-level security shows it one workspace, or none. Its queries are for stores to make. */
export interface Transaction {
  /** Empty outside any workspace. */
  readonly workspaceId: string;
  readonly db: Omit<Prisma.TransactionClient, '$queryRaw' | '$queryRawUnsafe' | '$executeRawUnsafe'>;
  /** SQL that returns rows, each of which is checked against `shape`. */
  readonly rows: <Shape extends z.ZodRawShape>(shape: Shape) => RawQuery<z.output<z.ZodObject<Shape>>>;
  /** Runs after the rest of the work, inside the transaction. */
  readonly beforeCommit: (step: () => Promise<unknown>) => void;
  /** Runs once the transaction has committed. A failure is reported and does not undo the commit. */
  readonly afterCommit: (effect: () => unknown) => void;
  /** Steps into another workspace, or with '' out of all, and back. */
  readonly within: <Result>(workspaceId: string, work: Task<Result>) => Promise<Result>;
  /** Throws unless the transaction was opened with the case's lock, or has itself made the case. */
  readonly requireLock: (caseId: string) => void;
  /** For a case that this transaction has made, which no other can see yet. */
  readonly ownNewCase: (caseId: string) => void;
}

export type Task<Result> = (tx: Transaction) => Promise<Result>;

/** What a transaction gathers as it goes. */
export interface Pending {
  lastSteps: (() => Promise<unknown>)[];
  effects: (() => unknown)[];
  lockedCaseIds: Set<string>;
}

/** The types of columns, for `Transaction.rows`. */
export const column = {
  text: z.string(),
  textOrNull: z.string().nullable(),
  texts: z.array(z.string()),
  number: z.number(),
  numberOrNull: z.number().nullable(),
  numbers: z.array(z.number()),
  flag: z.boolean(),
  time: z.date(),
  /** What only the server writes is taken as it was stored. */
  json: <Value>(): z.ZodType<Value> => z.custom<Value>((value) => value !== undefined),
};

export async function enterWorkspace(client: Prisma.TransactionClient, workspaceId: string): Promise<void> {
  await client.$executeRaw`SELECT set_config('trails.workspace', ${workspaceId}, true)`;
}

/** Each template in the source has one shape, whose parser is made once. */
const parsers = new WeakMap<TemplateStringsArray, z.ZodType>();

export function transactionOn(
  client: Prisma.TransactionClient,
  workspaceId: string,
  pending: Pending,
): Transaction {
  return {
    workspaceId,
    db: client,
    rows:
      (shape) =>
      async (strings, ...values) => {
        const parser = parsers.get(strings) ?? z.array(z.object(shape));
        parsers.set(strings, parser);
        return parser.parse(await client.$queryRaw(strings, ...values)) as never;
      },
    beforeCommit: (step) => pending.lastSteps.push(step),
    afterCommit: (effect) => pending.effects.push(effect),
    within: async (otherId, work) => {
      await enterWorkspace(client, otherId);
      const result = await work(transactionOn(client, otherId, pending));
      await enterWorkspace(client, workspaceId);
      return result;
    },
    requireLock: (caseId) => {
      if (!pending.lockedCaseIds.has(caseId.toLowerCase()))
        throw new Error('A case was changed without its lock.');
    },
    ownNewCase: (caseId) => pending.lockedCaseIds.add(caseId.toLowerCase()),
  };
}
