import type { GraphEdit } from '@trails/contracts';
import { BUILDER_VERSION, graphHash } from './case-graph';
import { FragmentTable } from './fragment-table';
import type { Segment } from './segment/segment';

/** Whether this builder, or an earlier one, gives these segments and edits that hash. It builds no graph. */
export function isEvidenceOf(
  hash: string,
  segments: readonly Segment[],
  edits: readonly GraphEdit[],
): boolean {
  const table = new FragmentTable(segments, edits);
  return Array.from({ length: BUILDER_VERSION }, (_, at) => graphHash(table, edits, at + 1)).includes(hash);
}
