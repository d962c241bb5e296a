import type { Hypothesis } from '@trails/contracts';
import { useCase } from '../app/scope';

/** A hypothesis's words, after its number in the matrix or the reason why it has none. */
export function useHypothesisName(): (hypothesis: Hypothesis) => string {
  const active = useCase().state.hypotheses;
  return ({ id, text, state }) => {
    const index = active.findIndex((each) => each.id === id);
    return `${index >= 0 ? `H${index + 1}` : state === 'question' ? 'Question' : 'Archived'}: ${text}`;
  };
}
