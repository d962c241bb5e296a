import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { createAdapter as createRedisAdapter } from '@socket.io/redis-adapter';
import type { ClientToServerEvents, ServerToClientEvents } from '@trails/contracts';
import { Database, type Transaction } from '@trails/database';
import { Redis } from 'ioredis';
import { type Namespace, Server } from 'socket.io';
import { Config, Log } from '../core';
import { PostgresFanOut } from './postgres-fan-out';

export type SocketServer = Server<ClientToServerEvents, ServerToClientEvents>;

/** No event holds bytes, and the adapter's own MessagePack takes several times as long. */
const JSON_PARSER = {
  encode: JSON.stringify,
  decode: (message: Buffer): unknown => JSON.parse(String(message)),
};

export const rooms = {
  case: (caseId: string): string => `case:${caseId}`,
  workspace: (workspaceId: string): string => `workspace:${workspaceId}`,
  watchers: (workspaceId: string): string => `watchers:${workspaceId}`,
  user: (userId: string): string => `user:${userId}`,
  session: (sessionId: string): string => `session:${sessionId}`,
};

/**
 * This process's socket.io server, joined to every other's through Redis or Postgres. The API
 * attaches it to its HTTP server; a worker only emits through it.
 */
@Injectable()
export class Realtime implements OnApplicationShutdown {
  readonly server: SocketServer;
  private readonly redisClients: Redis[] = [];

  constructor(config: Config, log: Log, { heartbeat }: Database) {
    const report = (error: unknown): void => log.error('The socket fan-out failed', error);
    // A socket may have missed an event, or the order to end it. Its client connects again and catches up.
    const dropSockets = (): void => this.server.of('/').sockets.forEach((socket) => socket.conn.close());
    const url = config.settings.REDIS_URL;
    if (url) {
      const connect = (): Redis => new Redis(url, { maxRetriesPerRequest: null }).on('error', report);
      const [publisher, subscriber] = (this.redisClients = [connect(), connect()]);
      subscriber.once('ready', () => subscriber.on('ready', dropSockets));
      this.server = new Server({
        adapter: createRedisAdapter(publisher, subscriber, { parser: JSON_PARSER }),
      });
    } else {
      const events = { onError: report, onReconnect: dropSockets };
      this.server = new Server({
        adapter: class extends PostgresFanOut {
          constructor(namespace: Namespace) {
            super(namespace, { connectionString: config.queueDatabaseUrl, ...heartbeat.options }, events);
          }
        },
      });
    }
  }

  toCase<Name extends keyof ServerToClientEvents>(
    caseId: string,
    name: Name,
    ...payload: Parameters<ServerToClientEvents[Name]>
  ): void {
    this.server.to(rooms.case(caseId)).emit(name, ...(payload as never));
  }

  /** Once the transaction commits, has the workspace's open pages read its cases, people and roles again. */
  workspaceChanged(tx: Transaction): void {
    const { workspaceId } = tx;
    tx.afterCommit(() =>
      this.server.to(rooms.watchers(workspaceId)).emit('workspace.changed', { workspaceId }),
    );
  }

  /** Ends the sockets in a room, in every process. Whoever still has access connects again. */
  disconnect(room: string): void {
    this.server.in(room).disconnectSockets(true);
  }

  async onApplicationShutdown(): Promise<void> {
    await this.server.of('/').adapter.close();
    for (const client of this.redisClients) {
      if (client.status === 'ready') await client.quit();
      else client.disconnect();
    }
  }
}
