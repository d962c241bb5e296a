import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import type { EntityType } from '@trails/contracts';
import { Database } from '@trails/database';
import { decideEntities, type EntityIndex } from '@trails/graph';
import { type CaseScope, Log } from '../core';
import { CaseFeed } from '../live';
import { OnDevice, readSettings } from '../models';
import { inTurns } from '../off-loop';
import { sampleMentions, typeByModel } from './model-typing';

/** Long enough to read stored judgements, so that types do not flicker after each correction. */
const PATIENCE_MS = 1000;
/** Few, so that a run that is waiting for the same processes soon gets its turn. */
const ENTITIES_PER_BATCH = 20;

type Types = ReadonlyMap<string, EntityType>;

interface Typing {
  /** Until it is done, or late. */
  waited: Promise<unknown>;
  types?: Types;
  isLate: boolean;
}

/**
 * Types names with the on-device tagger, where a workspace has those models. Nobody waits for it: pages show the
 * types by wording, and are told when it is done. Its judgements are stored, and erased, as any model's are.
 */
@Injectable()
export class ModelTypes implements OnModuleDestroy {
  private readonly typings = new WeakMap<EntityIndex, Typing>();
  /** By case, the index that is being typed. An earlier one gives way. */
  private readonly wanted = new Map<string, EntityIndex>();

  constructor(
    private readonly database: Database,
    private readonly onDevice: OnDevice,
    private readonly feed: CaseFeed,
    private readonly log: Log,
  ) {}

  onModuleDestroy(): void {
    this.wanted.clear();
  }

  /** Undefined while there are none. */
  async of(scope: CaseScope, index: EntityIndex): Promise<Types | undefined> {
    const { localState } = await this.database.inWorkspace(scope.workspaceId, readSettings);
    if (localState !== 'ready') return undefined;
    const typing = this.typings.get(index) ?? this.start(scope, index);
    await typing.waited;
    return typing.types;
  }

  private start(scope: CaseScope, index: EntityIndex): Typing {
    const { workspaceId, caseId } = scope;
    this.wanted.set(caseId, index);
    const work = async (): Promise<void> => {
      typing.types = await this.judge(scope, index);
      if (!typing.types) this.typings.delete(index);
      if (typing.isLate && typing.types?.size)
        await this.database.inCase({ workspaceId, caseId }, (tx) =>
          this.feed.append(tx, { caseId }, 'entities.typed'),
        );
    };
    const done = Promise.resolve()
      .then(work)
      .catch(
        (error: unknown) =>
          this.wanted.get(caseId) === index &&
          this.log.error('The on-device model did not type names', error),
      )
      .finally(() => this.wanted.get(caseId) === index && this.wanted.delete(caseId));
    const late = sleep(PATIENCE_MS, undefined, { ref: false }).then(() => (typing.isLate = !typing.types));
    const typing: Typing = { waited: Promise.race([done, late]), isLate: false };
    this.typings.set(index, typing);
    return typing;
  }

  private async judge(scope: CaseScope, index: EntityIndex): Promise<Types | undefined> {
    const sampled = await inTurns(scope, sampleMentions(await inTurns(scope, decideEntities(index, []))));
    const types = new Map<string, EntityType>();
    for (let start = 0; start < sampled.length; start += ENTITIES_PER_BATCH) {
      if (this.wanted.get(scope.caseId) !== index) return undefined;
      const batch = sampled.slice(start, start + ENTITIES_PER_BATCH);
      const verdicts = await this.onDevice.tag(
        scope,
        batch.flatMap(({ pairs }) => pairs),
      );
      for (const { entity, pairs } of batch) {
        const type = typeByModel(entity, verdicts.splice(0, pairs.length));
        if (type) types.set(entity.id, type);
      }
    }
    return types;
  }
}
