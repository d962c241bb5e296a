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
  /** Those, and any that the chain holds only by chance, outside the part that describes someone. */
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
  const { fit, mask } = describedRun(terrain, holds);
  return {
    terrain,
    from,
    open,
    openShare: question.share((at) => holds[at] === 0 && isMatched(question.keywords[at])),
    asked: fit > 0 ? question.allBits & ~mask : open,
    fit,
    approaches,
  };
}
