export * from './database';
export * from './tenant';
export { Prisma } from './generated/client';
export type * as Rows from './generated/client';
export { prepareDatabase } from './prepare-database';
export { queueSchema } from './prepare/queue-schema';
export { type Snapshot, withSnapshot } from './backup/dump';
export { loadSnapshot, requireUnused } from './backup/load';
export { isOutage } from './outage';
