import {
  type AnyNode,
  nodesIn,
  partKey,
  plainText,
  type ReportContent,
  restsOnEvidence,
} from '@trails/contracts';
import type { Version, VersionSummary } from './report-version.store';

const SPELL_MS = 5 * 60_000;
/** As many as mending a slip takes away. */
const WORDS_MENDED = 3;

function countLost(before: string[], after: string[]): number {
  const kept = new Map<string, number>();
  for (const item of after) kept.set(item, (kept.get(item) ?? 0) + 1);
  return before.filter((item) => {
    const left = kept.get(item) ?? 0;
    kept.set(item, left - 1);
    return left <= 0;
  }).length;
}

const wordsOf = (content: AnyNode): string[] =>
  plainText(content).match(/\p{sc=Han}|[^\s\p{sc=Han}]+/gu) ?? [];
const partsOf = (content: AnyNode): string[] => [...nodesIn(content)].filter(restsOnEvidence).map(partKey);

/**
 * Whether a save may go into the latest version of the history, in place of starting one. It may within a few
 * minutes, if its author is already at work there and it takes next to nothing away.
 */
export function continuesVersion(
  latest: Version,
  previous: VersionSummary | undefined,
  save: { content: ReportContent; authorId: string; at: Date },
): boolean {
  const isRecent = (moment: Date): boolean => save.at.getTime() - moment.getTime() < SPELL_MS;
  // Two people who type at once would otherwise start a version with every save.
  const atWork = [...latest.authorIds, ...(previous && isRecent(previous.savedAt) ? previous.authorIds : [])];
  return (
    isRecent(latest.begunAt) &&
    atWork.includes(save.authorId) &&
    countLost(wordsOf(latest.content), wordsOf(save.content)) <= WORDS_MENDED &&
    countLost(partsOf(latest.content), partsOf(save.content)) === 0
  );
}
