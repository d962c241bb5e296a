import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { NestExpressApplication } from '@nestjs/platform-express';
import type { NextFunction, Request, Response } from 'express';
import staticGzip from 'express-static-gzip';
import helmet from 'helmet';
import { apiReference } from './api-reference';

// Specs run this file from the source tree, which stands one level above its build.
const WEB_ROOT = join(__dirname, '../../../..', __filename.endsWith('.ts') ? 'dist/web' : 'web');

/** The component library writes style elements. They carry this, so injected ones need not be allowed. */
function nonceOf({ locals }: Response): string {
  return (locals.nonce ??= randomUUID()) as string;
}

const securityHeaders = helmet({
  contentSecurityPolicy: {
    useDefaults: false,
    directives: {
      defaultSrc: ["'self'"],
      styleSrc: ["'self'", (_, response) => `'nonce-${nonceOf(response as Response)}'`],
      imgSrc: ["'self'", 'data:', 'blob:'],
      workerSrc: ["'self'", 'blob:'],
      objectSrc: ["'none'"],
      baseUri: ["'none'"],
      formAction: ["'self'"],
      frameAncestors: ["'none'"],
    },
  },
});

async function sendPage(response: Response): Promise<void> {
  const page = await readFile(join(WEB_ROOT, 'index.html'), 'utf8');
  const tag = `<meta property="csp-nonce" nonce="${nonceOf(response)}" />`;
  response
    .set('cache-control', 'no-store')
    .type('html')
    .send(page.replace('</head>', `${tag}</head>`));
}

/** An MCP client looks under `/.well-known` for a way to sign in, and must be told that there is none. */
const NOT_A_PAGE = /^\/(api|assets)\/|\/\.well-known(\/|$)/;

/** Serves the web build. The page does its own routing, so any other path outside `/api` gets it too. */
export function serveWebApp(app: NestExpressApplication): void {
  app.use(securityHeaders);
  app.use('/api/docs', apiReference());
  const forever = { immutable: true, maxAge: '1y' };
  app.use('/assets', staticGzip(join(WEB_ROOT, 'assets'), { index: false, serveStatic: forever }));
  app.useStaticAssets(WEB_ROOT, { index: false });
  app.use((request: Request, response: Response, next: NextFunction) => {
    if (request.path.startsWith('/api/')) response.setHeader('cache-control', 'no-store');
    if (!['GET', 'HEAD'].includes(request.method) || NOT_A_PAGE.test(request.path)) return next();
    sendPage(response).catch(next);
  });
}
