import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';

/** Binds a port and lets go of it, or throws the reason why it cannot be had. Port 0 picks a free one. */
export async function probePort(host: string, port: number): Promise<number> {
  const server = createServer((socket) => socket.destroy()).listen(port, host);
  await once(server, 'listening');
  const address = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return address.port;
}
