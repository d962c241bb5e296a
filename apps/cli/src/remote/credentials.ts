import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { CliError } from '../cli-error';

const VERSION = 1;
const storedSchema = z.object({ version: z.literal(VERSION), url: z.url(), token: z.string() });

export interface Credentials {
  url: string;
  token: string;
}

export function credentialsPath(): string {
  return join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'pheromone-trails/credentials.json');
}

export function readStoredCredentials(): Credentials | undefined {
  const path = credentialsPath();
  if (!existsSync(path)) return undefined;
  try {
    return storedSchema.parse(JSON.parse(readFileSync(path, 'utf8')));
  } catch {
    throw new CliError(`${path} is damaged or from a newer release. Run \`trails login\` again.`);
  }
}

export function storeCredentials({ url, token }: Credentials): void {
  const path = credentialsPath();
  const draft = `${path}.${process.pid}`;
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileSync(draft, JSON.stringify({ version: VERSION, url, token }), { mode: 0o600 });
  renameSync(draft, path);
}

export function forgetCredentials(): void {
  rmSync(credentialsPath(), { force: true });
}
