import type { MarkLabel, Topic } from '@trails/contracts';
import type { CaseGraph } from '@trails/graph';
import {
  Commons,
  type FoldParameters,
  markContribution,
  runContribution,
  sliceOf,
  topicOf,
} from '@trails/ledger';
import { createManifest, type Manifest, Walk } from '@trails/swarm';
import { K } from '../scoring/measures';
import type { Task } from './tasks';

export const ANALYSTS = ['first', 'second', 'third', 'fourth'];
const SALT = 'evaluation';

/** One wording of a question on one seed, walked cold. */
export interface Asked {
  question: Task;
  topic: Topic;
  cold: Walk;
}

export function ask(graph: CaseGraph, question: Task, seed: string, text = question.text): Asked {
  const manifest = createManifest(graph, { question: text, seed });
  return { question, topic: topicOf(SALT, manifest.cues), cold: new Walk(graph, manifest).finish() };
}

/** Analysts who share a commons, through the same functions that the server calls. */
export class Team {
  day = 0;
  private readonly commons: Commons;
  private sequence = 0;

  constructor(
    private readonly graph: CaseGraph,
    parameters?: FoldParameters,
  ) {
    this.commons = new Commons(parameters);
  }

  /** With nothing related in the commons, a warm run is the cold one. */
  walkWarm(readerId: string, { topic, cold }: Asked, ticks = cold.manifest.ticks): Walk {
    const commons = sliceOf(this.commons.read(topic, { day: this.day }, { readerId }).biases);
    if (!commons && ticks === cold.manifest.ticks) return cold;
    const manifest: Manifest = { ...cold.manifest, ticks, commons };
    return new Walk(this.graph, manifest).finish();
  }

  deposit(analyst: string, { cold }: Asked): void {
    const run = { manifest: cold.manifest, receipts: cold.receipts(), deposits: cold.deposits() };
    const origin = { origin: 'server', engineBuild: '', graphVersion: 1 } as const;
    const contribution = runContribution(SALT, { ...this.stamp(analyst), ...origin, ...run });
    this.commons.add({ ...contribution, sequence: this.sequence++ });
  }

  /** Keeps or rejects each of the walk's best fragments, by the question's labels. */
  review(analyst: string, asked: Asked, walk: Walk, errs = (): boolean => false): void {
    for (const { fragmentId } of walk.ranking(K))
      this.mark(
        analyst,
        asked,
        fragmentId,
        asked.question.isRelevant(fragmentId) === errs() ? 'reject' : 'keep',
      );
  }

  private mark(analyst: string, { question, topic }: Asked, targetId: string, label: MarkLabel): void {
    const mark = { hypothesisId: question.id, topic, target: 'fragment', targetId, label } as const;
    this.commons.add({ ...markContribution({ ...this.stamp(analyst), ...mark }), sequence: this.sequence++ });
  }

  private stamp(contributorId: string): { id: string; contributorId: string; day: number } {
    return { id: String(this.sequence), contributorId, day: this.day };
  }
}
