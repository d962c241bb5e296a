import { join } from 'node:path';
import type { NestExpressApplication } from '@nestjs/platform-express';
import type { NextFunction, Request, Response } from 'express';
import helmet from 'helmet';
import { apiReference } from './api-reference';

// Specs run this file from the source tree, which stands one level above its build.
const WEB_ROOT = join(__dirname, '../../../..', __filename.endsWith('.ts') ? 'dist/web' : 'web');

const securityHeaders = helmet({
  contentSecurityPolicy: {
    useDefaults: false,
    directives: {
      defaultSrc: ["'self'"],
      styleSrc: ["'self'", "'unsafe-inline'"],
      imgSrc: ["'self'", 'data:', 'blob:'],
      workerSrc: ["'self'", 'blob:'],
      objectSrc: ["'none'"],
      baseUri: ["'none'"],
      formAction: ["'self'"],
      frameAncestors: ["'none'"],
    },
  },
});

/** Serves the web build. The page does its own routing, so any other path outside `/api` gets it too. */
export function serveWebApp(app: NestExpressApplication): void {
  app.use(securityHeaders);
  app.use('/api/docs', apiReference());
  app.useStaticAssets(join(WEB_ROOT, 'assets'), { prefix: '/assets', immutable: true, maxAge: '1y' });
  app.useStaticAssets(WEB_ROOT, { index: false });
  app.use((request: Request, response: Response, next: NextFunction) => {
    if (request.path.startsWith('/api/')) response.setHeader('cache-control', 'no-store');
    if (!['GET', 'HEAD'].includes(request.method) || /^\/(api|assets)\//.test(request.path)) return next();
    response.sendFile('index.html', { root: WEB_ROOT });
  });
}
