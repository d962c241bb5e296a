// `npm run bench -- NAME ARGUMENTS` runs benchmarks/NAME.ts, which exports `define(command)`.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { runCommand } from '../run-command';

const folder = join(__dirname, 'benchmarks');
const names = readdirSync(folder).flatMap((file) => /^([\w-]+)\.js$/.exec(file)?.[1] ?? []);
const [name = 'engine', ...rest] = process.argv.slice(2);

async function main(): Promise<void> {
  // Only the one asked for is loaded: another's libraries would add to its memory.
  const { define } = (await import(join(folder, `${name}.js`))) as { define: (command: Command) => void };
  const command = new Command(`npm run bench -- ${name}`);
  define(command);
  runCommand(command, rest);
}

if (names.includes(name)) {
  void main();
} else {
  console.error(`Usage: npm run bench -- NAME [--help]\nNAME is one of: ${names.join(', ')}.`);
  process.exitCode = name === '--help' ? 0 : 1;
}
