import { request as send } from 'node:http';
import { serveOnLoopback } from '../../eval/stand-ins/loopback';

/** A proxy that the environment names. Whatever host it is asked for, it goes to that port on loopback. It opens no tunnel. */
export async function startForwardProxy() {
  const asked = [];
  const served = await serveOnLoopback((request, response) => {
    const { host, port, pathname, search } = new URL(request.url);
    asked.push(host);
    const { method, headers } = request;
    const onward = send({ host: '127.0.0.1', port, path: pathname + search, method, headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    );
    request.pipe(onward.on('error', () => response.destroy()));
  });
  served.server.on('connect', (request, socket) => {
    asked.push(`CONNECT ${request.url}`);
    socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
  });
  const before = process.env;
  const others = Object.entries(before).filter(([name]) => !/proxy$/i.test(name));
  process.env = { ...Object.fromEntries(others), HTTP_PROXY: served.url, HTTPS_PROXY: served.url };
  return {
    url: served.url,
    asked,
    close() {
      process.env = before;
      return served.close();
    },
  };
}

/** A stand-in's address under a name that no DNS knows, so that only the proxy can reach it. */
export const behindProxy = (url) => url.replace('127.0.0.1', 'outside.invalid');
