import type { CaseFile } from '@trails/contracts';

/** What was planted in a case, by the case file's own fragment ids. The engine is never given it. */
export interface PlantedTruth {
  /** On no chain, and not next to the bridge. */
  start: string;
  /** One chain for each hypothesis, in the same order. */
  chains: string[][];
  bridge: {
    fragment: string;
    /** The fragment of another chain that the bridge hangs from. */
    approach: string;
    /** The hypothesis whose chain the bridge leads into. */
    hypothesis: number;
  };
}

export interface PlantedCase {
  caseFile: CaseFile;
  truth: PlantedTruth;
}
