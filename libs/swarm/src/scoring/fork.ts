import type { Chain } from '../terrain/chain';
import { isMatched } from '../terrain/question';
import type { Terrain } from '../terrain/terrain';
import { describedRun } from './wording';

/** What all steps from one chain have in common. Keywords are given as masks. */
export interface Fork {
  terrain: Terrain;
  from: Chain;
  /** The keywords that the chain lacks and some fragment holds, and their share of the question. */
  open: number;
  openShare: number;
  /** What the next step is searched for: those, or once someone is described and found, what is asked about them. */
  asked: number;
  /** How well the chain fits the part that describes someone. */
  fit: number;
  /** With a picked start: the fragments one link from a good match, and what that link and match are worth. */
  approaches: ReadonlyMap<number, number>;
}

export function surveyFork(terrain: Terrain, from: Chain, approaches: Fork['approaches']): Fork {
  const { question } = terrain;
  const { holds } = from;
  const open = question.allBits & ~question.maskOf(holds);
  const { fit } = describedRun(terrain, holds);
  const rest = question.maskWhere(({ describes }) => !describes);
  return {
    terrain,
    from,
    open,
    openShare: question.share((at) => holds[at] === 0 && isMatched(question.keywords[at])),
    asked: fit > 0 && rest !== 0 ? rest : open,
    fit,
    approaches,
  };
}
