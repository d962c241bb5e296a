import 'reflect-metadata';
import type { AddressInfo } from 'node:net';
import { NestFactory } from '@nestjs/core';
import type { NestExpressApplication } from '@nestjs/platform-express';
import type { ServerConfig } from '@trails/contracts';
import { Database } from '@trails/database';
import { SetupService } from '@trails/features/accounts';
import { limitHeapGrowth, Log, Metrics } from '@trails/features/core';
import { Realtime } from '@trails/features/live';
import { type Port, sendOffLoopCalls } from '@trails/features/off-loop';
import { ApiModule } from './api.module';
import { Site } from './auth/site';
import { listeningUrl } from './http/listening-url';
import { observeRequests } from './http/request-log';
import { serveWebApp } from './http/web-app';
import { SocketAdapter } from './sockets/socket-adapter';

export interface RunningApi {
  url: string;
  /** The one-time link that creates the first account, while there is none. */
  setupUrl: string | null;
  close(): Promise<void>;
}

/** Longer than proxies and clients keep theirs, so that none sends on a connection just as it closes. */
const KEEP_ALIVE_MS = 95_000;
const DRAIN_MS = 8000;

/** Lets requests under way finish, and closes each connection as soon as it is idle. */
async function drain(app: NestExpressApplication): Promise<void> {
  const server = app.getHttpServer();
  const idle = setInterval(() => server.closeIdleConnections(), 50);
  const overdue = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
  await app.close().finally(() => [idle, overdue].forEach(clearTimeout));
}

/** `worker` leads to the process that does whatever grows with a case. */
export async function startApi(config: ServerConfig, worker: Port): Promise<RunningApi> {
  limitHeapGrowth();
  const app = await NestFactory.create<NestExpressApplication>(ApiModule.register(config), {
    bodyParser: false,
    logger: false,
    abortOnError: false,
  });
  try {
    sendOffLoopCalls(app, worker);
    await app.get(Database).heartbeat.start();
    app.useWebSocketAdapter(new SocketAdapter(app.getHttpServer(), app.get(Realtime).server, app.get(Site)));
    app.set('etag', false);
    app.getHttpServer().keepAliveTimeout = KEEP_ALIVE_MS;
    app.use(observeRequests(app.get(Log), app.get(Metrics)));
    serveWebApp(app);
    const { HOST, PORT, PUBLIC_URL, TRUSTED_PROXIES } = config.settings;
    app.set('trust proxy', TRUSTED_PROXIES);
    const url = listeningUrl(HOST, ((await app.listen(PORT, HOST)).address() as AddressInfo).port);
    await app.get(Metrics).listen();
    // After the `#`, the token reaches no log of a server or proxy.
    const token = await app.get(SetupService).issueToken();
    return { url, setupUrl: token && `${PUBLIC_URL ?? url}/setup#${token}`, close: () => drain(app) };
  } catch (error) {
    await app.close();
    throw error;
  }
}
