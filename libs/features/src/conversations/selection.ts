import { Injectable } from '@nestjs/common';
import type { MessageFilter } from '@trails/contracts';
import type { CaseGraph, Entities } from '@trails/graph';
import { type CaseScope, found, spanTest } from '../core';
import { CaseEntities } from '../entities';
import { inTurns } from '../off-loop';
import { Passages } from '../search';
import { messagesOf } from './case-messages';
import { type Correspondence, type Letter, readCorrespondence } from './correspondence';
import type { Chosen } from './tallies';

export interface Selection {
  graph: CaseGraph;
  chosen: Chosen;
  /** Those that pass the whole filter, earliest first. */
  letters: Letter[];
  /** Those that pass it but for the people. */
  ofAnyone: Letter[];
  /** Refuses a fragment that is in no message. */
  threadAt(fragmentId: string): Letter[];
}

/** Finds the messages that pass a filter. For `@OffLoop()` methods. */
@Injectable()
export class MessageSelector {
  private readonly known = new WeakMap<Entities, Promise<Correspondence>>();

  constructor(
    private readonly entities: CaseEntities,
    private readonly passages: Passages,
  ) {}

  async select(scope: CaseScope, filter: MessageFilter): Promise<Selection> {
    const isInSpan = spanTest(filter);
    const entities = await this.entities.current(scope);
    const { graph } = entities;
    const all = await this.correspondenceOf(scope, entities);
    const hits = filter.q ? await this.passages.matching(scope, graph, filter.q) : undefined;
    const matching = hits && new Set(hits.map((fragment) => all.letterAt(fragment)));
    const ofAnyone = all.letters.filter(
      (letter) =>
        isInSpan(letter.message.day) &&
        letter.to.length <= (filter.maxRecipients ?? Infinity) &&
        (matching?.has(letter) ?? true),
    );
    const chosen: Chosen = {};
    for (const role of ['from', 'to', 'with'] as const)
      if (filter[role]) chosen[role] = all.parties.find(filter[role]);
    const letters = ofAnyone.filter(
      ({ from, to }) =>
        (!chosen.from || from === chosen.from) &&
        (!chosen.to || to.includes(chosen.to)) &&
        (!chosen.with || from === chosen.with || to.includes(chosen.with)),
    );
    const threadAt = (id: string): Letter[] => found(all.letterAt(graph.indexOf(id)), 'message').thread;
    return { graph, chosen, letters, ofAnyone, threadAt };
  }

  private async correspondenceOf(scope: CaseScope, entities: Entities): Promise<Correspondence> {
    const messages = await messagesOf(entities.graph, scope);
    const reading = this.known.get(entities) ?? inTurns(scope, readCorrespondence(messages, entities));
    this.known.set(entities, reading);
    reading.catch(() => this.known.delete(entities));
    return reading;
  }
}
