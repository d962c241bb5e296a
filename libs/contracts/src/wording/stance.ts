import type { Contrary, Findings } from '../engine';
import type { CaseMark } from '../routes';

/** Whether a model read the run's passages for and against. If not, finding nothing against it means nothing. */
export function isStanceChecked({ answer, corridors }: Findings): boolean {
  if (answer) return answer.sides !== null;
  return corridors.some(({ steps }) => steps.some(({ stance }) => stance !== 'unjudged'));
}

/** What to say beside a list of contrary evidence, so that its shortness does not mislead. */
export function describeChecking(result: Findings, listed: number): string | null {
  if (isStanceChecked(result))
    return listed > 0
      ? null
      : 'A model read the closest passages and judged none to be against it. It can miss some.';
  return `${listed > 0 ? 'Otherwise not' : 'Not'} checked: no model judged which passages speak against it.`;
}

/** The head of a hypothesis's column. */
export function describeTally(against: number, supporting: number, isChecked: boolean): string {
  if (isChecked) return `${against} against · ${supporting} judged for`;
  const counts = [against > 0 && `${against} against`, supporting > 0 && `${supporting} judged for`];
  const told = counts.filter(Boolean).join(' · ');
  return told ? `${told} · the rest not checked` : 'Stance not checked';
}

/** Follows the words that tell of a mark. */
export const describeOutdated = ({ outdated }: Pick<CaseMark, 'outdated'>): string =>
  outdated ? ', before the hypothesis was reworded' : '';

/** All that speaks against a run: what it met, and what analysts have marked so under its hypothesis. */
export function contraryTo({ contrary, answer }: Findings, marks: CaseMark[] = []): Contrary[] {
  const against = (fragmentId: string, reason: string): Contrary => ({
    fragmentId,
    against: null,
    kind: 'contradicts',
    reason,
  });
  const listed = new Set(contrary.filter((each) => each.against === null).map((each) => each.fragmentId));
  return [
    ...marks
      .filter(({ target, label }) => target === 'fragment' && label === 'contradicts')
      .map((mark) => against(mark.targetId, `${mark.author.name} marked it so${describeOutdated(mark)}`)),
    ...(answer?.sides?.against ?? [])
      .filter((id) => !listed.has(id))
      .map((id) => against(id, 'a model judged it so')),
    ...contrary,
  ];
}
