import { type AuditCheckpoint, auditCheckpointSchema, auditExportSchema } from '@trails/contracts';
import { findAuditFault } from '@trails/ledger';
import { CliError } from '../cli-error';
import { readWhole } from '../offline/own-files';
import { parseAs } from '../offline/parse-as';
import type { FileToVerify, Verification, VerifyOptions } from './verification';

export function verify({ path, json }: FileToVerify, { key, checkpoint }: VerifyOptions): Verification {
  const log = parseAs(auditExportSchema, json, path);
  const earlier = checkpoint === undefined ? undefined : readCheckpoint(checkpoint);
  const fault = findAuditFault(log, { publicKey: key, earlier });
  if (fault) return { whole: false, report: [fault] };
  const { head, keys } = log.checkpoint;
  const report = [
    `Entries: ${head.sequence}, each signed and chained to the checkpoint of ${head.createdAt}.`,
    `Public key: ${keys.at(-1)?.publicKey}`,
  ];
  if (earlier)
    report.push(`It continues the earlier checkpoint, which ended at entry ${earlier.head.sequence}.`);
  else if (key === undefined)
    report.push(
      'Anyone can sign with a key of their own: give --key or --checkpoint to prove whose log it is.',
    );
  return { whole: true, report };
}

/** An earlier export serves too, since it holds its checkpoint. */
function readCheckpoint(path: string): AuditCheckpoint {
  const text = new TextDecoder().decode(readWhole(path));
  try {
    const json = JSON.parse(text) as { checkpoint?: unknown } | null;
    return parseAs(auditCheckpointSchema, json?.checkpoint ?? json, path);
  } catch (error) {
    throw error instanceof SyntaxError ? new CliError(`${path} is damaged, or is not a checkpoint.`) : error;
  }
}
