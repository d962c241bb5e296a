import {
  type AnyNode,
  ERASED_TEXT,
  nodesIn,
  partKey,
  type ReportBlock,
  type ReportContent,
  type ReportPart,
  type Span,
  tidy,
} from '@trails/contracts';
import { citeFragment, warning } from '../exports';
import type { Citations } from './citations';
import type { DraftedBlock, DraftedCell, DraftedView } from './parts/drafted';

const CLASH_FLAG = 'Two people changed a passage at once, and both wordings still stand.';

function idsIn(block: DraftedBlock): string[] {
  if (block.kind === 'table') return block.rows.flat().flatMap((cell) => cell.fragmentId ?? []);
  return block.kind === 'quotation' ? [block.fragmentId] : [];
}

/** Every passage that the report cites, itself or through a view. */
export function citedIds(content: ReportContent, views: Map<string, DraftedView>): string[] {
  return [
    ...[...nodesIn(content)].flatMap(({ attrs }) => (attrs?.fragmentId as string | undefined) ?? []),
    ...[...views.values()].flatMap(({ blocks }) => blocks.flatMap(idsIn)),
  ];
}

function numberCell({ fragmentId, words, remark, ...span }: DraftedCell, citations: Citations): Span[] {
  const cite = fragmentId === undefined ? undefined : citations.cite(fragmentId, words);
  return [{ ...span, cite }, ...(remark ? [{ text: `\n${remark}`, italic: true }] : [])];
}

function numberBlock(block: DraftedBlock, citations: Citations): ReportBlock {
  if (block.kind === 'table')
    return { ...block, rows: block.rows.map((row) => row.map((cell) => numberCell(cell, citations))) };
  if (block.kind !== 'quotation') return block;
  const fragment = citations.current(block.fragmentId);
  const cite = citations.cite(block.fragmentId, block.pieces.join(''));
  const exhibit = cite.label.split(',')[0];
  return {
    ...block,
    ...(fragment?.erased && { pieces: [ERASED_TEXT] }),
    cite,
    citation: fragment ? `${exhibit}: ${citeFragment(fragment)}` : exhibit,
  };
}

function draftOf(node: AnyNode, views: Map<string, DraftedView>): DraftedView | undefined {
  if (node.type !== 'quotation') return views.get(partKey(node));
  const { fragmentId, text } = node.attrs as { fragmentId: string; text: string };
  return {
    blocks: [
      { kind: 'quotation', fragmentId, pieces: [tidy(text)], citation: '', remarks: [], contrary: false },
    ],
    flags: [],
  };
}

/** What each citation, quotation and view shows, by its `partKey`. */
export function numberParts(
  content: ReportContent,
  views: Map<string, DraftedView>,
  citations: Citations,
): Record<string, ReportPart> {
  const parts: Record<string, ReportPart> = {};
  for (const node of nodesIn(content)) {
    if (node.type === 'clash') citations.flags.add(CLASH_FLAG);
    if (node.type === 'citation')
      parts[partKey(node)] = { blocks: [], cite: citations.cite(node.attrs?.fragmentId as string) };
    const draft = draftOf(node, views);
    if (!draft) continue;
    for (const flag of draft.flags) citations.flags.add(flag);
    const blocks = [...draft.flags.map(warning), ...draft.blocks];
    parts[partKey(node)] = { blocks: blocks.map((block) => numberBlock(block, citations)) };
  }
  return parts;
}
