import { readGrammar } from '@trails/graph';
import type { Inquiry } from './inquiry';

/** What a keyword that a passage lacks takes from a run of those that it holds, beside what one of those adds. */
const GAP_COST = 0.6;

export function descriptionIn({ question }: Inquiry): string | undefined {
  return readGrammar(question).description?.text;
}

/** The question with a name in place of its describing part, or else of the run of its words that a passage holds. */
export function withName(inquiry: Inquiry, holds: readonly number[], name: string): string {
  const text = inquiry.question.replace(/\s+/g, ' ');
  const description = descriptionIn(inquiry);
  if (description !== undefined) return text.replace(description, () => name);
  const { cues, keywords } = inquiry.scout.terrain.question;
  let best = { start: 0, end: 0, gain: 0 };
  let run = best;
  cues.forEach((cue, at) => {
    const start = cue.isAdded ? -1 : text.indexOf(cue.text, run.end);
    if (start < 0) return;
    const gain = keywords[at].weight * (holds[at] > 0 ? 1 : -GAP_COST);
    const end = start + cue.text.length;
    run = run.gain > 0 ? { start: run.start, end, gain: run.gain + gain } : { start, end, gain };
    if (run.gain > best.gain) best = run;
  });
  return `${text.slice(0, best.start)}${name}${best.end > 0 ? '' : ': '}${text.slice(best.end)}`;
}
