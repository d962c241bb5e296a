import { type AnyNode, EMPTY_REPORT, type ReportContent, reportContentSchema } from '@trails/contracts';
import { hunksBetween, mergeLists, type Sides } from './hunks';
import { nodesOf, offsetsOf, textOf, tokensOf } from './tokens';

const CLASH = JSON.stringify({ type: 'clash' });
const SPACE = JSON.stringify({ type: 'text', text: ' ' });

const eachSide = <Value>(sides: Record<keyof Sides, Value>, listOf: (value: Value) => string[]): Sides => ({
  base: listOf(sides.base),
  mine: listOf(sides.mine),
  theirs: listOf(sides.theirs),
});
const toJson = (nodes: AnyNode[]): string[] => nodes.map((node) => JSON.stringify(node));
const fromJson = (blocks: string[]): AnyNode[] => blocks.map((json) => JSON.parse(json) as AnyNode);

/** Undefined where both changed the same words, or the two changes together make no document. */
function mergeWords(blocks: Sides): string[] | undefined {
  let clashes = 0;
  const tokens = eachSide(blocks, (side) => fromJson(side).flatMap(tokensOf));
  const merged = mergeLists(tokens, ({ base, mine, theirs }) => {
    if (base.length > 0) clashes += 1;
    const wouldRunOn = [theirs.at(-1), mine.at(0)].every((token) => textOf(token)?.trim());
    return [...theirs, ...(wouldRunOn ? [SPACE] : []), ...mine];
  });
  const content = clashes === 0 ? nodesOf(merged) : undefined;
  if (content?.length === 0) return [];
  const { data } = reportContentSchema.safeParse({ type: 'doc', content });
  return data && toJson(data.content);
}

/** For each start of a block in `base`, the block of `side` that starts at the same place, if one does. */
function followStarts(base: string[], side: string[]): (number | undefined)[] {
  const [old, next] = [base, side].map((blocks) => fromJson(blocks).map(tokensOf));
  const [oldStarts, starts] = [old, next].map((blocks) => offsetsOf(blocks.map(({ length }) => length)));
  const blockAt = new Map(starts.map((start, index) => [start, index]));
  const hunks = hunksBetween(old.flat(), next.flat());
  return oldStarts.map((start) => {
    const { to = 0, newTo = 0 } = hunks.findLast(({ from }) => from < start) ?? {};
    return to > start ? undefined : blockAt.get(newTo + start - to);
  });
}

/** Cuts a stretch wherever both sides have kept a break between blocks, so that a clash repeats no more than it must. */
function splitAtKeptBreaks({ base, mine, theirs }: Sides): Sides[] {
  const [myStarts, theirStarts] = [followStarts(base, mine), followStarts(base, theirs)];
  const kept = base
    .map((_, at) => [at, myStarts[at], theirStarts[at]])
    .filter((cut, at) => at > 0 && !cut.includes(undefined));
  return [[0, 0, 0], ...kept].map((from, index) => {
    const to = kept.at(index) ?? [];
    return {
      base: base.slice(from[0], to[0]),
      mine: mine.slice(from[1], to[1]),
      theirs: theirs.slice(from[2], to[2]),
    };
  });
}

function mergeBlocks(blocks: Sides): string[] {
  const { base, mine, theirs } = blocks;
  if (base.length === 0) return [...theirs, ...mine];
  return (
    mergeWords(blocks) ??
    splitAtKeptBreaks(blocks).flatMap((piece) => mergeWords(piece) ?? [...piece.theirs, CLASH, ...piece.mine])
  );
}

/**
 * Makes two people's changes to one report. Changes to different words both take effect. Where they changed the
 * same words, both wordings are kept with a `clash` between them, so nothing that either typed is lost.
 */
export function mergeReports(reports: Record<keyof Sides, ReportContent>): ReportContent {
  const blocks = mergeLists(
    eachSide(reports, ({ content }) => toJson(content)),
    mergeBlocks,
  );
  return blocks.length > 0 ? ({ type: 'doc', content: fromJson(blocks) } as ReportContent) : EMPTY_REPORT;
}
