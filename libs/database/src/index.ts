export * from './database';
export { Prisma } from './generated/client';
export type * as Rows from './generated/client';
export { prepareDatabase } from './prepare-database';
export { queueSchema } from './prepare/queue-schema';
