import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { get_dmmf } from '@prisma/prisma-schema-wasm';

const directory = join(__dirname, '../../prisma');
const files = readdirSync(directory, { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.prisma'))
  .map((name) => [name, readFileSync(join(directory, name), 'utf8')]);

export const { models, indexes } = JSON.parse(get_dmmf(JSON.stringify({ prismaSchema: files }))).datamodel;

/** Of a model or field, as Postgres has it. */
export const nameOf = ({ dbName, name }) => dbName ?? name;
