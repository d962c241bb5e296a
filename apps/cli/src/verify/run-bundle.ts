import { type RunBundle, runBundleSchema, type RunCheck } from '@trails/contracts';
import { buildGraph, isEvidenceOf } from '@trails/graph';
import { checkReceiptChain, checkRun } from '@trails/ledger';
import { DEFAULT_PARAMETERS, ENGINE_VERSION, type Manifest } from '@trails/swarm';
import { CliError, UsageError } from '../cli-error';
import { openPack, type OpenPack } from '../offline/open-pack';
import { count } from '../output/text';
import type { FileToVerify, Verification, VerifyOptions } from './verification';

/** A bundle comes from outside, and must not be able to ask for a walk without end. */
const MAX_TICKS = 1000;
const MAX_PARAMETER_FACTOR = 20;
const CHANGED = 'The file has been changed or cut short since it was written.';

export function verify({ path, bytes }: FileToVerify, options: VerifyOptions): Verification {
  if (options.key ?? options.checkpoint) {
    throw new UsageError('A run bundle is checked by walking it again. It takes no --key or --checkpoint.');
  }
  const pack = openPack(path, bytes, runBundleSchema);
  const manifest = pack.header.manifest as unknown as Manifest;
  const isWalkable = manifest.engineVersion === ENGINE_VERSION;
  const { outcome, reason } = isWalkable ? walkAgain(path, pack) : checkInPart(path, pack);
  const faults = [...(outcome === 'different' && reason ? [reason] : []), ...(pack.intact ? [] : [CHANGED])];
  if (faults.length > 0) return { whole: false, report: faults };
  const report = [
    reason ??
      `Walked ${count(pack.header.tick, 'tick')} again: the receipts, corridors and ranking are the same.`,
    `Question: ${manifest.question}`,
    `Run hash: ${pack.header.hash}`,
    `Evidence: ${count(pack.segments.length, 'document')}, hash ${manifest.graphHash}`,
    'To know whose run this is, compare the run hash with the one that its author or server shows.',
  ];
  return { whole: isWalkable || 'in part', report };
}

/** All that can be checked without the engine that made the run. */
function checkInPart(path: string, { header, segments, edits }: OpenPack<RunBundle>): RunCheck {
  const manifest = header.manifest as unknown as Manifest;
  if (manifest.engineVersion > ENGINE_VERSION)
    throw new CliError(`${path} was made by a newer release. Upgrade to check it.`);
  try {
    const check = checkReceiptChain({
      ...header,
      manifest,
      receipts: Buffer.from(header.receipts, 'base64'),
    });
    if (check.outcome === 'different') return check;
    return isEvidenceOf(manifest.graphHash, segments, edits)
      ? { ...check, reason: `It holds the evidence that the run was made on. ${check.reason}` }
      : { ...check, outcome: 'different', reason: 'The evidence is not what the run was made on.' };
  } catch (error) {
    throw new CliError(`${path} is damaged: its manifest cannot be read (${(error as Error).message}).`);
  }
}

function walkAgain(path: string, { header, segments, edits }: OpenPack<RunBundle>): RunCheck {
  const manifest = header.manifest as unknown as Manifest;
  const outsized = Object.entries(DEFAULT_PARAMETERS).find(
    ([name, usual]) =>
      Math.abs(manifest.parameters?.[name as keyof Manifest['parameters']]) >
      MAX_PARAMETER_FACTOR * Math.max(1, usual),
  );
  if (outsized || header.tick > MAX_TICKS) {
    throw new CliError(`${path} asks for a larger walk than any run makes (${outsized?.[0] ?? 'ticks'}).`);
  }
  try {
    const receipts = Buffer.from(header.receipts, 'base64');
    return checkRun(buildGraph(segments, edits), { ...header, manifest, receipts });
  } catch (error) {
    throw new CliError(`${path} is damaged: its run cannot be walked (${(error as Error).message}).`);
  }
}
