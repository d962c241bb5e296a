import { closeSync, openSync, readSync } from 'node:fs';
import { READER_VERSION } from '@trails/documents';
import { engineBuild } from '@trails/features/engine-build';
import { CheckpointReader, decodeSegment, encodeSegment, SegmentFormatError } from '@trails/graph';
import { CliError } from '../cli-error';
import { writeWhole } from '../offline/own-files';
import { DamagedPartError, framed, PartReader } from './checked-parts';
import type { Evidence, Shortcuts } from './evidence';
import { INDEX_FORMAT, INDEX_VERSION } from './index-format';
import type { FileOutcome } from './read-files';
import type { Sources } from './sources';

/**
 * An index is one line of JSON with the format and its version, and then checked parts: the header, each
 * document's segment, the pieces of the graph builder's checkpoint, and an empty part.
 */
const FIRST_LINE = Buffer.from(`${JSON.stringify({ format: INDEX_FORMAT, version: INDEX_VERSION })}\n`);
/** Each piece of the checkpoint is held twice for a moment when it is read. */
const PIECE_BYTES = 2 ** 22;
/** A checkpoint serves only the engine that wrote it, and other readers would find other text. */
const BUILD = `${engineBuild()} ${READER_VERSION}`;

interface Header {
  build: string;
  sources: Sources;
  outcomes: (Omit<FileOutcome, 'segment'> & { hasSegment: boolean })[];
  sharedKeys: [key: string, sharedBy: 'parts' | 'records'][];
}

export interface Index {
  sources: Sources;
  outcomes: FileOutcome[];
  /** Absent where another release wrote the file. */
  shortcuts?: Shortcuts;
}

export function writeIndex(path: string, index: Index, evidence: Evidence): Promise<void> {
  return writeWhole(path, indexBytes(index, evidence));
}

function* indexBytes(index: Index, evidence: Evidence): Generator<Uint8Array> {
  yield FIRST_LINE;
  yield* framed(partsOf(index, evidence));
}

function* partsOf({ sources, outcomes }: Index, evidence: Evidence): Generator<Uint8Array> {
  const header: Header = {
    build: BUILD,
    sources,
    outcomes: outcomes.map(({ segment, ...outcome }) => ({ ...outcome, hasSegment: segment !== undefined })),
    sharedKeys: [...evidence.catalog.sharedKeys],
  };
  yield Buffer.from(JSON.stringify(header));
  for (const { segment } of outcomes) if (segment) yield encodeSegment(segment);
  for (const bytes of evidence.checkpoint()) {
    for (let at = 0; at < bytes.length; at += PIECE_BYTES) yield bytes.subarray(at, at + PIECE_BYTES);
  }
  yield new Uint8Array();
}

export function readIndex(path: string): Index {
  const file = openSync(path, 'r');
  try {
    const start = Buffer.alloc(2 * FIRST_LINE.length);
    readSync(file, start);
    const version = Number(/"version":(\d+)/.exec(start.toString())?.[1]);
    if (version > INDEX_VERSION) {
      throw new CliError(
        `${path} is an index of format ${version}, from a newer release. Upgrade, or run \`trails index\` again.`,
      );
    }
    if (!FIRST_LINE.equals(start.subarray(0, FIRST_LINE.length))) throw new DamagedPartError();
    return readParts(new PartReader(file, FIRST_LINE.length));
  } catch (error) {
    if (error instanceof DamagedPartError) {
      throw new CliError(`The index ${path} is damaged or cut short. Run \`trails index\` again.`);
    }
    if (!(error instanceof SegmentFormatError)) throw error;
    throw new CliError(`The index ${path} cannot be read: ${error.message} Run \`trails index\` again.`);
  } finally {
    closeSync(file);
  }
}

function readParts(parts: PartReader): Index {
  const { build, sources, sharedKeys, ...header } = JSON.parse(parts.next().toString()) as Header;
  const outcomes = header.outcomes.map(({ hasSegment, ...outcome }) =>
    hasSegment ? { ...outcome, segment: decodeSegment(parts.next()) } : outcome,
  );
  const checkpoint = build === BUILD ? new CheckpointReader() : undefined;
  for (let piece = parts.next(); piece.length > 0; piece = parts.next()) checkpoint?.push(piece);
  if (!parts.isAtEnd) throw new DamagedPartError();
  return { sources, outcomes, shortcuts: checkpoint && { checkpoint, sharedKeys: new Map(sharedKeys) } };
}
