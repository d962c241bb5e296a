import { createTestDatabase, query } from './testing/database';
import { indexes, models, nameOf } from './testing/schema';

const postgresTypes = {
  String: 'text',
  Boolean: 'bool',
  SmallInt: 'int2',
  Int: 'int4',
  Integer: 'int4',
  BigInt: 'int8',
  Real: 'float4',
  Float: 'float8',
  DoublePrecision: 'float8',
  Decimal: 'numeric',
  DateTime: 'timestamp',
  Json: 'jsonb',
  Bytes: 'bytea',
};

const modelNamed = (name) => models.find((model) => model.name === name);
const columnsOf = (model, fieldNames) =>
  fieldNames.map((name) => nameOf(model.fields.find((field) => field.name === name))).join(', ');
const describeFields = (describe) =>
  models.flatMap((model) => model.fields.flatMap((field) => describe(model, field) || [])).sort();

function typeOf({ type, nativeType, isList }) {
  const native = nativeType?.[0];
  const name = native === 'Json' ? 'json' : (postgresTypes[native ?? type] ?? (native ?? type).toLowerCase());
  return isList ? `_${name}` : name;
}

let database;
beforeAll(async () => (database = await createTestDatabase()));
afterAll(() => database.drop());

const lines = async (sql) => (await query(database.ownerUrl, sql)).map(({ line }) => line).sort();

it('has the same tables, columns, types and nullability in SQL as in Prisma', async () => {
  const migrated = await lines(`
    SELECT format('%s.%s %s %s', table_name, column_name, udt_name, is_nullable = 'NO') AS line
    FROM information_schema.columns WHERE table_schema = 'public'`);
  const declared = describeFields(
    (model, field) =>
      field.kind !== 'object' &&
      `${nameOf(model)}.${nameOf(field)} ${typeOf(field)} ${field.isRequired ? 't' : 'f'}`,
  );
  expect(declared).toContain('users.email text t');
  expect(migrated).toEqual(declared);
});

it('has the same keys and indexes, but for those that Prisma cannot express', async () => {
  const migrated = await lines(`
    SELECT format('%s %s (%s)', indrelid::regclass,
      CASE WHEN indisprimary THEN 'id' WHEN indisunique THEN 'unique' ELSE 'normal' END,
      (SELECT string_agg(attname, ', ' ORDER BY place)
       FROM unnest(indkey) WITH ORDINALITY AS keys (number, place)
       JOIN pg_attribute ON attrelid = indrelid AND attnum = number)) AS line
    FROM pg_index JOIN pg_class ON pg_class.oid = indrelid
    WHERE relnamespace = 'public'::regnamespace AND indpred IS NULL AND indexprs IS NULL`);
  const declared = indexes.map(({ model, type, fields }) => {
    const names = fields.map(({ name }) => name);
    return `${nameOf(modelNamed(model))} ${type} (${columnsOf(modelNamed(model), names)})`;
  });
  expect(migrated).toEqual(declared.sort());
});

it('has a foreign key for every relation', async () => {
  const migrated = await lines(`
    SELECT format('%s %s', conrelid::regclass,
      translate(substring(pg_get_constraintdef(oid) FROM '\\(.*?\\) REFERENCES .*?\\)'), '"', '')) AS line
    FROM pg_constraint WHERE contype = 'f'`);
  const declared = describeFields((model, { type, relationFromFields, relationToFields }) => {
    if (!relationFromFields?.length) return undefined;
    const target = `${nameOf(modelNamed(type))}(${columnsOf(modelNamed(type), relationToFields)})`;
    return `${nameOf(model)} (${columnsOf(model, relationFromFields)}) REFERENCES ${target}`;
  });
  expect(declared).toContain('memberships (user_id) REFERENCES users(id)');
  expect(declared.filter((line) => !migrated.includes(line))).toEqual([]);
});

it('has every default that Prisma leaves to the database', async () => {
  const migrated = await lines(`
    SELECT format('%s.%s', table_name, column_name) AS line FROM information_schema.columns
    WHERE table_schema = 'public' AND (column_default IS NOT NULL OR is_identity = 'YES' OR is_generated <> 'NEVER')`);
  const declared = describeFields(
    (model, field) =>
      ['dbgenerated', 'autoincrement'].includes(field.default?.name) && `${nameOf(model)}.${nameOf(field)}`,
  );
  expect(declared).toContain('cases.workspace_id');
  expect(declared.filter((line) => !migrated.includes(line))).toEqual([]);
});
