import { recordFileSchema } from '@trails/contracts';
import { findRecordFault } from '@trails/ledger';
import { parseAs } from '../offline/parse-as';
import type { FileToVerify, Verification, VerifyOptions } from './verification';

export function verify({ path, json }: FileToVerify, { key }: VerifyOptions): Verification {
  const file = parseAs(recordFileSchema, json, path);
  const fault = findRecordFault(file, key);
  if (fault) return { whole: false, report: [fault] };
  const { record, signOffs } = file.content;
  const report = [
    `Record ${record.number} of ${record.createdAt}: ${record.kind}${record.drill ? ', in a drill' : ''}.`,
    record.verdict
      ? `Verdict: ${record.verdict}. Action: ${record.action}. Rows that differ: ${record.count}.`
      : `Action: ${record.action}.`,
    `Sign-offs: ${signOffs.length}.`,
    `Public key: ${file.keys.at(-1)?.publicKey}`,
  ];
  if (key === undefined)
    report.push('Anyone can sign with a key of their own: give --key to prove whose record it is.');
  return { whole: true, report };
}
