import type { Topic } from '@trails/contracts';
import type { Transaction } from '@trails/database';
import type { CaseGraph } from '@trails/graph';
import { topicOf } from '@trails/ledger';
import { createManifest } from '@trails/swarm';
import { askedBy, getHypothesis } from '../hypotheses';

/** The topic that a run of the hypothesis would have on this graph. */
export async function hypothesisTopic(
  tx: Transaction,
  { caseId, salt }: { caseId: string; salt: string },
  graph: CaseGraph,
  id: string,
): Promise<Topic> {
  const request = { ...askedBy(await getHypothesis(tx, caseId, id)), seed: '' };
  return topicOf(salt, createManifest(graph, request).cues);
}
