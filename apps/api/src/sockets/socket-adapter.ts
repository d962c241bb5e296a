import type { Server as HttpServer } from 'node:http';
import { IoAdapter } from '@nestjs/platform-socket.io';
import { SOCKET_PATH } from '@trails/contracts';
import type { SocketServer } from '@trails/features/live';
import type { Site } from '../auth/site';

const MESSAGE_BYTES = 64 * 1024;

/** Gives Nest the process's one socket.io server, attached to the API's port. */
export class SocketAdapter extends IoAdapter {
  constructor(
    private readonly http: HttpServer,
    private readonly server: SocketServer,
    private readonly site: Site,
  ) {
    super(http);
  }

  override createIOServer(): SocketServer {
    return this.server.serveClient(false).attach(this.http, {
      path: SOCKET_PATH,
      // Without long polling, API processes need no sticky sessions.
      transports: ['websocket'],
      maxHttpBufferSize: MESSAGE_BYTES,
      allowRequest: (request, done) => done(null, this.site.isOwn(request)),
    });
  }

  /** Ends the connections so that clients reconnect. The platform closes the fan-out. */
  override close(): Promise<void> {
    this.server.engine.close();
    return Promise.resolve();
  }
}
