import type { MarkContribution, MarkLabel } from '@trails/contracts';

/** One judgement, with the id and day of the mark that made it. */
export type StandingMark = MarkContribution & { label: MarkLabel };

/** What stands after `marks`, which come oldest first: for each person, hypothesis and target, the labels of the last. */
export function standingMarks(marks: Iterable<MarkContribution>): StandingMark[] {
  const standing = new Map<string, StandingMark[]>();
  for (const mark of marks) {
    const { contributorId, hypothesisId, targetId, label, beside } = mark;
    const key = `${contributorId} ${hypothesisId} ${targetId}`;
    const earlier = standing.get(key)?.find((each) => each.label === beside);
    standing.set(key, [
      ...(beside ? [earlier ?? { ...mark, label: beside }] : []),
      ...(label ? [{ ...mark, label }] : []),
    ]);
  }
  return [...standing.values()].flat();
}
