import type { GraphEdit, RunBundle, Snapshot } from '@trails/contracts';
import { decodeSegment, type Segment, SegmentFormatError } from '@trails/graph';
import { PackError, readPack } from '@trails/ledger';
import type { z } from 'zod';
import { CliError } from '../cli-error';
import { parseAs } from './parse-as';

export interface OpenPack<Header> {
  header: Header;
  segments: Segment[];
  edits: GraphEdit[];
  /** Whether the file is as it was written. */
  intact: boolean;
}

export function openPack<Header extends RunBundle | Snapshot>(
  path: string,
  bytes: Uint8Array,
  schema: z.ZodType<Header>,
): OpenPack<Header> {
  try {
    const pack = readPack(bytes);
    const header = parseAs(schema, pack.header, path);
    const segments = pack.segments.map(decodeSegment);
    return { header, segments, edits: header.edits as GraphEdit[], intact: pack.intact };
  } catch (error) {
    if (!(error instanceof PackError || error instanceof SegmentFormatError)) throw error;
    throw new CliError(`${path} cannot be read: ${error.message}`);
  }
}
