import { createHash } from 'node:crypto';
import { pipeline } from 'node:stream/promises';
import { type ExhibitList, exhibitListSchema } from '@trails/contracts';
import { findExhibitListFault } from '@trails/ledger';
import type { Entry } from 'yauzl';
import { UsageError } from '../cli-error';
import { parseAs } from '../offline/parse-as';
import { count } from '../output/text';
import type { Verification, VerifyOptions } from './verification';
import type { OpenZip } from './zip';

const MOST_LIST_BYTES = 64 * 2 ** 20;

async function hashOf(zip: OpenZip, entry: Entry): Promise<string | undefined> {
  const hash = createHash('sha256');
  return pipeline(await zip.stream(entry), hash).then(
    () => (hash.read() as Buffer).toString('hex'),
    () => undefined,
  );
}

async function findFileFaults(zip: OpenZip, listEntry: Entry, { content }: ExhibitList): Promise<string[]> {
  const unseen = new Map(content.files.map((file) => [file.path, file]));
  const faults: string[] = [];
  for (const entry of zip.files.filter((each) => each !== listEntry)) {
    const listed = unseen.get(entry.fileName);
    unseen.delete(entry.fileName);
    if (!listed) faults.push(`${entry.fileName} has been added: it is not on the signed list.`);
    else if (entry.uncompressedSize !== listed.sizeBytes || (await hashOf(zip, entry)) !== listed.sha256)
      faults.push(`${entry.fileName} has been changed.`);
  }
  return [...faults, ...[...unseen.keys()].map((path) => `${path} is missing.`)];
}

export async function verify(
  zip: OpenZip,
  listEntry: Entry,
  { key, checkpoint }: VerifyOptions,
): Promise<Verification> {
  if (checkpoint !== undefined) throw new UsageError('A report has no checkpoints. It takes only --key.');
  const json: unknown = JSON.parse((await zip.read(listEntry, MOST_LIST_BYTES)).toString());
  const list = parseAs(exhibitListSchema, json, `${listEntry.fileName} in ${zip.path}`);
  const listFault = findExhibitListFault(list, key);
  const faults = listFault ? [listFault] : await findFileFaults(zip, listEntry, list);
  if (faults.length > 0) return { whole: false, report: faults };
  const { caseTitle, revision, exportedBy, exportedAt, exhibits, flags } = list.content;
  const absent = exhibits.filter(({ path }) => path === undefined);
  const report = [
    `Report on “${caseTitle}”, revision ${revision}, exported by ${exportedBy} at ${exportedAt}.`,
    `The report and ${count(exhibits.length - absent.length, 'original')} are as they were signed, and nothing has been added.`,
    ...absent.map(({ number, absence }) => `Exhibit ${number} is not included. ${absence}`),
    ...flags.map((flag) => `Flagged at export: ${flag}`),
    `Public key: ${list.keys.at(-1)?.publicKey}`,
  ];
  if (key === undefined)
    report.push('Anyone can sign with a key of their own: give --key to prove whose report it is.');
  return { whole: true, report };
}
