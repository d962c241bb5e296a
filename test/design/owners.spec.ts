import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { models, nameOf } from '../testing/schema';

const sources = ['libs/features/src', 'apps/api/src', 'apps/worker/src', 'apps/cli/src'].flatMap((folder) =>
  readdirSync(join(__dirname, '../..', folder), { recursive: true, encoding: 'utf8' })
    .filter((path) => /(?<!\.spec)\.ts$/.test(path))
    .map((path) => ({ path, text: readFileSync(join(__dirname, '../..', folder, path), 'utf8') })),
);

function ownersOf(model) {
  const accessor = model.name[0].toLowerCase() + model.name.slice(1);
  const use = new RegExp(
    `\\bdb\\s*\\.${accessor}\\b|\\b(FROM|JOIN|INTO|UPDATE|TABLE)\\s+${nameOf(model)}\\b`,
  );
  return [...new Set(sources.filter(({ text }) => use.test(text)).map(({ path }) => path.split('/')[0]))];
}

test('only stores make queries', () => {
  const querying = sources
    .filter(({ text }) => /\bdb\b|\btx\.rows\b|\.streamRows\(/.test(text))
    .map(({ path }) => path);
  expect(querying).toContain('teamwork/comment.store.ts');
  expect(querying.filter((path) => !path.endsWith('.store.ts'))).toEqual([]);
});

test('each table is queried by exactly one feature', () => {
  const owners = models.map((model) => [nameOf(model), ownersOf(model)]);
  expect(owners).toContainEqual(['runs', ['runs']]);
  expect(owners.filter(([, features]) => features.length !== 1)).toEqual([]);
});

test("no relation leads from one feature's table to another's", () => {
  const crossings = models.flatMap((model) =>
    model.fields
      .filter(
        ({ kind, type }) =>
          kind === 'object' && ownersOf(models.find(({ name }) => name === type))[0] !== ownersOf(model)[0],
      )
      .map(({ name }) => `${model.name}.${name}`),
  );
  expect(crossings).toEqual([]);
});
