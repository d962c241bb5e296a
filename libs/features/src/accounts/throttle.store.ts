import type { Rows, Transaction } from '@trails/database';

const WINDOW_MS = 15 * 60_000;

/** Counts one more attempt in the key's window. */
export async function addAttempt({ db }: Transaction, key: string): Promise<Rows.Throttle> {
  const resetsAt = new Date(Date.now() + WINDOW_MS);
  // A window that ends later than a new one could was opened by a clock that has since been set back.
  await db.throttle.deleteMany({
    where: {
      OR: [{ resetsAt: { lte: new Date() } }, { resetsAt: { gt: new Date(Date.now() + 2 * WINDOW_MS) } }],
    },
  });
  return db.throttle.upsert({
    where: { key },
    create: { key, attempts: 1, resetsAt },
    update: { attempts: { increment: 1 } },
  });
}

export async function takeAttemptBack({ db }: Transaction, key: string): Promise<void> {
  await db.throttle.updateMany({ where: { key }, data: { attempts: { decrement: 1 } } });
}

export async function deleteAttemptsUnder({ db }: Transaction, prefix: string): Promise<void> {
  await db.throttle.deleteMany({ where: { key: { startsWith: prefix } } });
}
