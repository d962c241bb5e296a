import { randomUUID } from 'node:crypto';
import { routeUrl } from '@trails/contracts';
import { z } from 'zod';

/** The smallest value that a JSON Schema allows, with `known` ids for the properties of their names. */
function sampleOf(schema, known, root = schema) {
  const inner = (child) => sampleOf(child, known, root);
  if (schema.$ref) return inner(root.$defs[schema.$ref.split('/').at(-1)]);
  if (schema.anyOf ?? schema.oneOf) return inner((schema.anyOf ?? schema.oneOf)[0]);
  if (schema.enum ?? schema.const) return schema.const ?? schema.enum[0];
  if (schema.type === 'array') return Array.from({ length: schema.minItems ?? 0 }, () => inner(schema.items));
  if (schema.type === 'object') {
    const names = Object.keys(schema.properties ?? {}).filter(
      (name) => schema.required?.includes(name) || (known.fillOptional && name in known),
    );
    return Object.fromEntries(names.map((name) => [name, known[name] ?? inner(schema.properties[name])]));
  }
  if (schema.type === 'boolean') return true;
  if (schema.type !== 'string') return Math.max(1, schema.minimum ?? 1);
  const formats = { uuid: randomUUID(), email: 'someone@example.com', 'date-time': new Date().toISOString() };
  return formats[schema.format] ?? 'a'.repeat(Math.max(20, schema.minLength ?? 0));
}

function sample(schema, known) {
  return schema && sampleOf(z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' }), known);
}

/** Calls any route with made-up input, so that a new route needs no line in these specs. */
export async function callRoute(url, route, headers, known, { withBody = true } = {}) {
  const path = routeUrl(route, { params: sample(route.params, known), query: sample(route.query, known) });
  const body = withBody && route.body ? JSON.stringify(sample(route.body, known)) : undefined;
  const response = await fetch(url + path, {
    method: route.method,
    headers: { ...headers, ...(body && { 'content-type': 'application/json' }) },
    body,
    redirect: 'manual',
  });
  return { status: response.status, text: await response.text() };
}
