import type { Server as HttpServer } from 'node:http';
import { IoAdapter } from '@nestjs/platform-socket.io';
import { SOCKET_PATH } from '@trails/contracts';
import type { SocketServer } from '@trails/features/platform/realtime';
import { isSameOrigin } from '../auth/same-origin';

const MESSAGE_BYTES = 64 * 1024;

/** Gives Nest the process's one socket.io server, attached to the API's port. */
export class SocketAdapter extends IoAdapter {
  constructor(
    private readonly http: HttpServer,
    private readonly server: SocketServer,
  ) {
    super(http);
  }

  override createIOServer(): SocketServer {
    return this.server.serveClient(false).attach(this.http, {
      path: SOCKET_PATH,
      // Without long polling, API processes need no sticky sessions.
      transports: ['websocket'],
      maxHttpBufferSize: MESSAGE_BYTES,
      allowRequest: (request, done) => done(null, isSameOrigin(request)),
    });
  }

  /** Ends the connections so that clients reconnect. The platform closes the fan-out. */
  override close(): Promise<void> {
    this.server.engine.close();
    return Promise.resolve();
  }
}
