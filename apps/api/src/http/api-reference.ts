import { Router } from 'express';

const PAGE = `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>API · Pheromone Trails</title>
    <link rel="icon" href="/logo.svg">
    <link rel="stylesheet" href="/api/docs/swagger-ui.css">
  </head>
  <body>
    <main id="reference"></main>
    <script src="/api/docs/swagger-ui-bundle.js"></script>
    <script src="/api/docs/start.js"></script>
  </body>
</html>`;

// Left to its default, the validator's badge would send this server's address to another site.
const options = {
  url: '/api/openapi.json',
  dom_id: '#reference',
  validatorUrl: null,
  filter: true,
  deepLinking: true,
  docExpansion: 'none',
  tagsSorter: 'alpha',
};

/** Swagger UI on the OpenAPI document. It is static files only, so it needs no row in the route table. */
export function apiReference(): Router {
  const router = Router();
  router.get('/', (_, response) => void response.type('html').send(PAGE));
  router.get(
    '/start.js',
    (_, response) => void response.type('js').send(`SwaggerUIBundle(${JSON.stringify(options)});`),
  );
  for (const name of ['swagger-ui.css', 'swagger-ui-bundle.js']) {
    router.get(`/${name}`, (_, response) =>
      response.sendFile(require.resolve(`swagger-ui-dist/${name}`), { dotfiles: 'allow' }),
    );
  }
  return router;
}
