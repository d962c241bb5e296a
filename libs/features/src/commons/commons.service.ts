import { Injectable } from '@nestjs/common';
import type { CommonsLayer, CommonsSummary } from '@trails/contracts';
import { Database } from '@trails/database';
import { parseLinkId } from '@trails/graph';
import type { CaseScope } from '../core';
import { readPeople } from '../directory';
import { GraphStore } from '../graphs';
import { OffLoop } from '../off-loop';
import { CommonsStore } from './commons-store';
import { hypothesisTopic } from './hypothesis-topic';
import { toShares } from './people';
import { readSalt } from './salt.store';

const LAYER_LIMIT = 1000;

/** Shows a case's commons: who holds it, and where it lies. */
@Injectable()
export class CommonsService {
  constructor(
    private readonly database: Database,
    private readonly graphs: GraphStore,
    private readonly store: CommonsStore,
  ) {}

  @OffLoop()
  async summarise({ workspaceId, caseId }: CaseScope): Promise<CommonsSummary> {
    return this.database.inWorkspace(workspaceId, async (tx) => {
      const opened = await this.store.open(tx, caseId);
      const holdings = opened?.commons.holdings(opened.moment) ?? [];
      return { version: opened?.version ?? null, holdings: await toShares(tx, holdings) };
    });
  }

  @OffLoop()
  async drawLayer(
    scope: CaseScope,
    { hypothesisId, contributorId }: { hypothesisId?: string; contributorId?: string },
  ): Promise<CommonsLayer> {
    const { workspaceId, caseId } = scope;
    const graph = hypothesisId && (await this.graphs.current(scope));
    return this.database.inWorkspace(workspaceId, async (tx) => {
      const topic = graph
        ? await hypothesisTopic(tx, { caseId, salt: await readSalt(tx, caseId) }, graph, hypothesisId)
        : null;
      const opened = await this.store.open(tx, caseId);
      const biases =
        opened?.commons.read(topic, opened.moment, { contributorId, limit: LAYER_LIMIT }).biases ?? [];
      const ids = opened?.commons.holdings(opened.moment).map((holding) => holding.contributorId) ?? [];
      const scaled = biases.map((bias) => ({ ...bias, amount: bias.amount / Math.abs(biases[0].amount) }));
      return {
        fragments: scaled.flatMap(({ target, id, amount }) => (target === 'fragment' ? { id, amount } : [])),
        links: scaled.flatMap(({ id, amount }) => {
          const ends = parseLinkId(id);
          return ends ? { id, from: ends.from, to: ends.to, amount } : [];
        }),
        contributors: ids.map(await readPeople(tx, ids)),
      };
    });
  }
}
