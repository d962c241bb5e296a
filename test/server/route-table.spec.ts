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
