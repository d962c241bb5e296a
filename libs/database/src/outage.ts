/** SQLSTATE classes: a lost connection, a lack of disk or memory, and a server that is stopping or starting. */
const OUTAGE_STATES = /^(08|53|57P)/;
/** Node's codes and Prisma's for a server that is out of reach. */
const OUTAGE_CODES = /^(ECONNREFUSED|ECONNRESET|EPIPE|ETIMEDOUT|P100[128]|P1017|P2024|P2028|P2037)$/;
const OUTAGE_KINDS = /^(DatabaseNotReachable|ConnectionClosed|SocketTimeout|TooManyConnections)$/;
/** node-postgres gives these no code. */
const OUTAGE_MESSAGES = /^(Connection terminated|Client has encountered a connection error)/;

interface Failure {
  code?: string;
  originalCode?: string;
  kind?: string;
  message?: string;
  cause?: unknown;
  meta?: { driverAdapterError?: unknown };
}

/** Whether the database was down or full, in which case the same work may well succeed later. */
export function isOutage(error: unknown): boolean {
  if (typeof error !== 'object' || error === null) return false;
  const { code = '', originalCode = code, kind = '', message = '', cause, meta } = error as Failure;
  return (
    OUTAGE_STATES.test(originalCode) ||
    OUTAGE_CODES.test(code) ||
    OUTAGE_KINDS.test(kind) ||
    OUTAGE_MESSAGES.test(message) ||
    isOutage(meta?.driverAdapterError ?? cause)
  );
}
