import { runResultSchema } from '@trails/contracts';
import { EVIDENCE_FIELDS } from '@trails/features/erasure/evidence-fields';
import { PLAIN_FIELDS } from '@trails/features/erasure/plain-fields';
import { z } from 'zod';
import { models, nameOf } from '../testing/schema';

/** The paths of a JSON schema's free text. */
function textPaths(schema, path, definitions = schema.$defs) {
  const inner = (each, at = path) => textPaths(each, at, definitions);
  if (schema.$ref) return inner(definitions[schema.$ref.split('/').at(-1)]);
  if ([schema.type].flat().includes('string')) return schema.enum || schema.const ? [] : [path];
  return [
    ...[
      schema.anyOf,
      schema.oneOf,
      schema.allOf,
      schema.prefixItems,
      schema.items,
      schema.additionalProperties,
    ]
      .flat()
      .filter(Boolean)
      .flatMap((each) => inner(each)),
    ...Object.entries(schema.properties ?? {}).flatMap(([name, each]) => inner(each, `${path}.${name}`)),
  ];
}

const columns = models.flatMap((model) =>
  model.fields
    .filter(
      ({ type, nativeType }) => ['String', 'Json', 'Bytes'].includes(type) && nativeType?.[0] !== 'Uuid',
    )
    .map((field) => `${nameOf(model)}.${nameOf(field)}`),
);
const stored = [
  ...columns.filter((name) => name !== 'runs.result'),
  ...textPaths(z.toJSONSchema(runResultSchema), 'runs.result'),
];
const evidence = EVIDENCE_FIELDS.flatMap(({ fields }) => fields);
const plain = Object.entries(PLAIN_FIELDS).flatMap(([table, names]) =>
  names.split(' ').map((name) => `${table}.${name}`),
);

test('every stored text field is declared to hold evidence, or not to', () => {
  expect(stored).toContain('runs.result.corridors.steps.link.reason');
  expect(stored.filter((name) => evidence.includes(name) === plain.includes(name))).toEqual([]);
});

test('no declaration outlives its field', () => {
  expect([...evidence, ...plain].filter((name) => !stored.includes(name))).toEqual([]);
});
