import type { Deposit } from '@trails/contracts';
import { buildGraph, buildSegment, type CaseGraph } from '@trails/graph';
import { createManifest, type Manifest } from '@trails/swarm';
import { executeRun, type RunOutput } from '../contribution';
import type { Dice } from './dice';

const PEOPLE = ['Ada Brook', 'Ben Colt', 'Cora Dunn', 'Dan Ewing', 'Eva Frost'];
const DEEDS = ['paid cash', 'lost a key', 'moved the van', 'signed for a crate'];
const PLACES = ['Gull Quay', 'Hart Mill', 'Iron Yard'];
const PASSAGES_PER_DOCUMENT = 5;
const TICKS = 3;

export const DOCUMENT_IDS = ['first', 'second', 'third'];

export type HonestRun = RunOutput & { manifest: Manifest };

/** The evidence that all histories share, and the runs that can honestly be made on it. */
export interface Scenery {
  graph: CaseGraph;
  /** The same evidence with one document changed. */
  alteredGraph: CaseGraph;
  fragmentIds: string[];
  runs: HonestRun[];
}

function graphOf(lastWord: string): CaseGraph {
  const segments = DOCUMENT_IDS.map((id, document) => {
    const passages = Array.from({ length: PASSAGES_PER_DOCUMENT }, (_, row) => {
      const at = document * PASSAGES_PER_DOCUMENT + row;
      const deed = `${PEOPLE[at % 5]} ${DEEDS[at % 4]} at ${PLACES[at % 3]} with ${PEOPLE[(at + document + 1) % 5]}`;
      return { text: `${deed} ${at === 0 ? lastWord : 'today'}.`, locator: { row: row + 1 } };
    });
    return buildSegment({ id, passages });
  });
  return buildGraph(segments);
}

export function buildScenery(): Scenery {
  const graph = graphOf('today');
  const questions = DEEDS.flatMap((deed) => PLACES.map((place) => `Who ${deed} at ${place}?`));
  const manifests = questions.flatMap((question) =>
    ['1', '2'].map((seed) => createManifest(graph, { question, seed, ticks: TICKS })),
  );
  return {
    graph,
    alteredGraph: graphOf('yesterday'),
    fragmentIds: Array.from({ length: graph.fragmentCount }, (_, index) => graph.fragment(index).id),
    runs: manifests.map((manifest) => ({ manifest, ...executeRun(graph, manifest) })),
  };
}

/** A claim that differs from the honest run in one of the ways that a forger might try. */
export function forge(dice: Dice, { fragmentIds, runs }: Scenery, honest: HonestRun): HonestRun {
  const deposits = [...honest.deposits];
  const deposit = dice.draw(deposits) as Deposit;
  const instead = (...forged: Deposit[]): HonestRun => ({ ...honest, deposits: [...deposits, ...forged] });
  return dice.pick<() => HonestRun>([
    () => instead({ ...deposit, tick: null }),
    () => instead({ ...deposit, tick: TICKS + 1 }),
    () => instead({ ...deposit, tick: ((deposit.tick ?? 0) % TICKS) + 1 }),
    () => instead({ ...deposit, amount: deposit.amount + dice.pick([-1, 1]) }),
    () => instead({ ...deposit, id: dice.pick(fragmentIds.filter((id) => id !== deposit.id)) }),
    () => instead(deposit, deposit),
    () => instead(),
    () => ({
      ...honest,
      receipts: honest.receipts.map((byte, at, all) => (at === all.length >> 1 ? byte ^ 1 : byte)),
    }),
    // Receipts and deposits that agree with each other, and come from another run.
    () => ({ ...dice.pick(runs.filter((run) => run !== honest)), manifest: honest.manifest }),
  ])();
}
