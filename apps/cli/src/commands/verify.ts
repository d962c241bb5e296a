import type { Command } from 'commander';
import { CliError } from '../cli-error';
import { readWhole } from '../offline/own-files';
import { printable } from '../output/text';
import type { Verification, VerifyOptions } from '../verify/verification';
import { verifiers, zipVerifiers } from '../verify/verifiers';
import { isZip, withZip } from '../verify/zip';

const NEWLINE = 10;
const WHOLE = ['is whole', 0] as const;
const FAILED = ['FAILS the check', 1] as const;
const CHECKED_IN_PART = ['is intact, but was checked only in part', 3] as const;

export function define(command: Command): void {
  command
    .argument('<file>', 'the zip of a report or a finding, a run bundle, an audit log or a quarantine record')
    .option('--key <key>', "the server's public key, as you noted it earlier")
    .option('--checkpoint <file>', 'an earlier checkpoint of the same audit log')
    .action(verify);
}

async function verify(path: string, options: VerifyOptions): Promise<void> {
  const { whole, report } = await (isZip(path) ? verifyZip : verifyJson)(path, options);
  const [finding, exitCode] = whole === 'in part' ? CHECKED_IN_PART : whole ? WHOLE : FAILED;
  console.log(printable([`${path} ${finding}.`, ...report].join('\n')));
  process.exitCode = exitCode;
}

function verifyZip(path: string, options: VerifyOptions): Promise<Verification> {
  return withZip(path, async (zip) => {
    for (const [name, load] of Object.entries(zipVerifiers)) {
      const entry = zip.files.find(({ fileName }) => fileName === name);
      if (entry) return (await load()).verify(zip, entry, options);
    }
    const names = Object.keys(zipVerifiers).join(' nor ');
    throw new CliError(`${path} is not the zip of a report or a finding: it holds neither ${names}.`);
  });
}

async function verifyJson(path: string, options: VerifyOptions): Promise<Verification> {
  const bytes = readWhole(path);
  // A bundle is JSON Lines, and names its format on the first.
  const json = jsonOf(bytes.subarray(0, bytes.indexOf(NEWLINE) + 1)) ?? jsonOf(bytes);
  if (json === undefined)
    throw new CliError(`${path} is damaged, cut short, or not a file that trails wrote.`);
  const format = String((Object(json) as { format?: unknown }).format);
  if (!Object.hasOwn(verifiers, format)) {
    throw new CliError(`${path} is not a run bundle, an audit log or a quarantine record.`);
  }
  return (await verifiers[format]()).verify({ path, bytes, json }, options);
}

function jsonOf(bytes: Buffer): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return undefined;
  }
}
