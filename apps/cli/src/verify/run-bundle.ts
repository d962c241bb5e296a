import { type RunBundle, runBundleSchema, type RunCheck } from '@trails/contracts';
import { buildGraph } from '@trails/graph';
import { checkRun } from '@trails/ledger';
import {
  DEFAULT_PARAMETERS,
  ENGINE_VERSION,
  followReceipts,
  type Manifest,
  manifestHash,
} from '@trails/swarm';
import { CliError, UsageError } from '../cli-error';
import { openPack, type OpenPack } from '../offline/open-pack';
import { count } from '../output/text';
import type { FileToVerify, Verification, VerifyOptions } from './verifiers';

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
  const fault = isWalkable ? walkAgain(path, pack).reason : findChainFault(pack.header);
  if (fault || !pack.intact)
    return { whole: false, report: [fault ?? [], pack.intact ? [] : CHANGED].flat() };
  const report = [
    isWalkable
      ? `Walked ${count(pack.header.tick, 'tick')} again: the receipts, corridors and ranking are the same.`
      : `Its receipts lead from its manifest to its run hash. It was made by engine version ${manifest.engineVersion} and this ` +
        `is version ${ENGINE_VERSION}, so only the release that made it can show that the result follows from the evidence.`,
    `Question: ${manifest.question}`,
    `Run hash: ${pack.header.hash}`,
    `Evidence: ${count(pack.segments.length, 'document')}, hash ${manifest.graphHash}`,
    'To know whose run this is, compare the run hash with the one that its author or server shows.',
  ];
  return { whole: isWalkable || 'in part', report };
}

function findChainFault({ manifest, receipts, hash }: RunBundle): string | null {
  const start = manifestHash({ parameters: {}, ...manifest } as unknown as Manifest);
  const head = followReceipts(start, Buffer.from(receipts, 'base64'));
  return head === hash ? null : 'Its receipts do not lead from its manifest to its run hash.';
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
