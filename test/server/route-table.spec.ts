import { routes } from '@trails/contracts';
import { controllers } from '../../apps/api/src/api.module';
import { AccessGuard } from '../../apps/api/src/auth/access.guard';
import { describeApi } from '../../apps/api/src/http/openapi';
import { routeNameOf } from '../../apps/api/src/http/route';

const handlers = controllers
  .flatMap(({ prototype }) => Object.getOwnPropertyNames(prototype).map((name) => prototype[name]))
  .filter((member) => !controllers.includes(member) && Reflect.hasMetadata('path', member));

test('handlers and rows of the route table match one to one', () => {
  expect(handlers.map(routeNameOf).sort()).toEqual(Object.keys(routes).sort());
});

test('every id in a path reaches its handler in lower case, as events and rooms have it', () => {
  const id = '0190F3A2-7B1C-7DEF-8ABC-0123456789AB';
  const parsed = Object.values(routes)
    .flatMap(({ params }) => Object.entries(params?.shape ?? {}))
    .filter(([name]) => name !== 'fragmentId')
    .map(([name, schema]) => [name, schema.safeParse(id).data]);
  expect(parsed).toContainEqual(['caseId', id.toLowerCase()]);
  expect(parsed.filter(([, value]) => value === id)).toEqual([]);
});

test('a handler that declares no rule is denied', async () => {
  const context = { getType: () => 'http', getHandler: () => () => 'secret' };
  expect(await new AccessGuard().canActivate(context)).toBe(false);
});

test('the OpenAPI document has every route, and marks just the public ones as open', () => {
  const operations = Object.values(describeApi().paths).flatMap((path) => Object.values(path));
  const open = Object.fromEntries(operations.map((item) => [item.operationId, item.security?.length === 0]));
  expect(open).toEqual(
    Object.fromEntries(Object.entries(routes).map(([name, route]) => [name, route.access === 'public'])),
  );
});
