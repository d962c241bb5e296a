import type { Topic } from '@trails/contracts';
import type { Tenant } from '@trails/database';
import type { CaseGraph } from '@trails/graph';
import { topicOf } from '@trails/ledger';
import { createManifest } from '@trails/swarm';
import { askedBy, getHypothesis } from '../cases/hypotheses.service';
import { caseSalt } from './sources';

/** The topic that a run of the hypothesis would have on this graph. */
export async function hypothesisTopic(
  tenant: Tenant,
  caseId: string,
  graph: CaseGraph,
  id: string,
): Promise<Topic> {
  const request = { ...askedBy(await getHypothesis(tenant, caseId, id)), seed: '' };
  return topicOf(await caseSalt(tenant, caseId), createManifest(graph, request).cues);
}
