import { Injectable } from '@nestjs/common';
import { createAdapter as createPostgresAdapter } from '@socket.io/postgres-adapter';
import { createAdapter as createRedisAdapter } from '@socket.io/redis-adapter';
import type { ClientToServerEvents, ServerToClientEvents } from '@trails/contracts';
import { Redis } from 'ioredis';
import { Pool } from 'pg';
import { Server } from 'socket.io';
import { Config } from './config';
import { Log } from './log';

export type SocketServer = Server<ClientToServerEvents, ServerToClientEvents>;

export const rooms = {
  case: (caseId: string): string => `case:${caseId}`,
  workspace: (workspaceId: string): string => `workspace:${workspaceId}`,
  user: (userId: string): string => `user:${userId}`,
  session: (sessionId: string): string => `session:${sessionId}`,
};

/**
 * This process's socket.io server, joined to every other's through Redis or Postgres. The API
 * attaches it to its HTTP server; a worker only emits through it.
 */
@Injectable()
export class Realtime {
  readonly server: SocketServer;
  private readonly closeConnections: () => Promise<void> | void;

  constructor(config: Config, log: Log) {
    const report = (error: unknown): void => log.error('The socket fan-out failed', error);
    const url = config.settings.REDIS_URL;
    if (url) {
      const connect = (): Redis => new Redis(url, { maxRetriesPerRequest: null }).on('error', report);
      const [publisher, subscriber] = [connect(), connect()];
      this.server = new Server({ adapter: createRedisAdapter(publisher, subscriber) });
      this.closeConnections = async () => {
        for (const client of [publisher, subscriber]) {
          if (client.status === 'ready') await client.quit();
          else client.removeAllListeners('close').disconnect();
        }
      };
    } else {
      // One connection listens and one publishes, which keeps a process's messages in order.
      const pool = new Pool({ connectionString: config.queueDatabaseUrl, max: 2 }).on('error', report);
      pool.on('connect', (client) => client.on('error', report));
      this.server = new Server({ adapter: createPostgresAdapter(pool, { errorHandler: report }) });
      this.closeConnections = () => pool.end();
    }
  }

  toCase<Name extends keyof ServerToClientEvents>(
    caseId: string,
    name: Name,
    ...payload: Parameters<ServerToClientEvents[Name]>
  ): void {
    this.server.to(rooms.case(caseId)).emit(name, ...(payload as never));
  }

  /** Ends the sockets in a room, in every process. Whoever still has access connects again. */
  disconnect(room: string): void {
    this.server.in(room).disconnectSockets(true);
  }

  async close(): Promise<void> {
    await this.server.of('/').adapter.close();
    await this.closeConnections();
  }
}
