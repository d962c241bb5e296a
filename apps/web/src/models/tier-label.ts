import { scorerName, type Tier } from '@trails/contracts';
import { capitalise } from '../ui/format';

/** A model's own name keeps its spelling. */
export function tierLabel(tier: Tier, model: string | null): string {
  return tier === 'llm' && model ? model : capitalise(scorerName({ tier, model }));
}
