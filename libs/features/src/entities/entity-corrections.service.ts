import { Injectable } from '@nestjs/common';
import type { EntityChange, EntityMerge, EntitySplit, GraphEdit, StoredEdit } from '@trails/contracts';
import { Database } from '@trails/database';
import { defaultQualifier, type Entities, type Entity, entityId, findKey, nameKey } from '@trails/graph';
import { type CaseScope, found, Refusal } from '../core';
import { EditsService, guarded, requireNoErasureSince } from '../documents';
import { CaseFeed } from '../live';
import { inTurns, OffLoop } from '../off-loop';
import { CaseEntities, type EntityScope } from './case-entities';
import { deleteDecisions, insertDecisions, insertRefusedPairs, listDecisions } from './decision.store';

type Merge = Extract<GraphEdit, { kind: 'merge-names' }>;

/** A fragment of the split that made a namesake, by which a merge points to it. */
function viaOf({ graph }: Entities, { label, qualifier }: Entity): string | undefined {
  if (qualifier === undefined) return undefined;
  const splits = graph.edits.flatMap((edit) =>
    edit.kind === 'split-name' && edit.name === nameKey(label) ? edit : [],
  );
  const own = splits.filter((edit, at) => (edit.qualifier ?? defaultQualifier(at + 1)) === qualifier);
  const later = (edit: GraphEdit): Set<string> =>
    new Set(
      splits.slice(splits.findIndex((each) => each === edit) + 1).flatMap(({ fragmentIds }) => fragmentIds),
    );
  return own.flatMap((edit) => {
    const taken = later(edit);
    return edit.fragmentIds.find((id) => !taken.has(id)) ?? [];
  })[0];
}

/** The analysts' word on who is who. Merges and splits are edits of the graph, so new runs follow them too. */
@Injectable()
export class EntityCorrectionsService {
  constructor(
    private readonly database: Database,
    private readonly entities: CaseEntities,
    private readonly edits: EditsService,
    private readonly feed: CaseFeed,
  ) {}

  @OffLoop()
  async change(asked: EntityScope, change: EntityChange): Promise<void> {
    const scope = await guarded(this.database, asked);
    const { entities, entity } = await this.entities.one(scope);
    await this.database.inCase(scope, async (tx) => {
      await requireNoErasureSince(tx, scope);
      // A merged entity may have a decision under each of its earlier ids.
      const earlier = (await listDecisions(tx, scope.caseId)).filter(
        (each) => entities.findEvenIfHidden(each.entityId) === entity,
      );
      const type =
        change.type === undefined ? earlier.findLast((each) => each.type)?.type : (change.type ?? undefined);
      const isHidden = change.isHidden ?? earlier.at(-1)?.isHidden ?? false;
      await deleteDecisions(
        tx,
        scope.caseId,
        earlier.map((each) => each.entityId),
      );
      if (type || isHidden)
        await insertDecisions(tx, scope.caseId, [
          { entityId: entity.id, label: entity.label, type, isHidden },
        ]);
      await this.feed.append(tx, scope, 'entity.changed');
    });
  }

  @OffLoop()
  async refuse(asked: EntityScope, otherId: string): Promise<void> {
    const scope = await guarded(this.database, asked);
    const { entities, entity } = await this.entities.one(scope);
    const other = found(entities.findEvenIfHidden(otherId), 'entity');
    if (other === entity)
      throw new Refusal(409, 'These two are one entity already. Undo their merge under Corrections.');
    await this.database.inCase(scope, async (tx) => {
      await requireNoErasureSince(tx, scope);
      await insertRefusedPairs(tx, scope.caseId, [
        { entityId: entity.id, otherId: other.id, labels: [entity.label, other.label] },
      ]);
      await this.feed.append(tx, scope, 'entity.told-apart');
    });
  }

  @OffLoop()
  async merge(asked: EntityScope, { entityIds, spellings }: EntityMerge): Promise<{ editId: number }> {
    const scope = await guarded(this.database, asked);
    const { entities, entity } = await this.entities.one(scope);
    const all = [
      ...new Set([entity, ...entityIds.map((id) => found(entities.findEvenIfHidden(id), 'entity'))]),
    ];
    const namesakes = all.filter(({ qualifier }) => qualifier !== undefined);
    const [kept] = [...namesakes, entity];
    const others = [...all.filter((each) => each !== kept).map(({ label }) => label), ...spellings];
    if (others.length === 0) throw new Refusal(400, 'Give another entity or a spelling to merge.');
    if (
      namesakes.length > 1 ||
      (kept.splitFrom &&
        others.some(
          (each) => entities.named(each) === entities.find(kept.splitFrom!) && entities.named(each),
        ))
    )
      throw new Refusal(409, 'This would join what a split has parted. Undo the split under Corrections.');
    const edit: Merge = { kind: 'merge-names', names: [kept.label, ...others], via: viaOf(entities, kept) };
    return { editId: (await this.addMerge(scope, edit)).id };
  }

  /** Refuses a spelling that the evidence does not hold, since nothing would be merged. */
  @OffLoop()
  async addMerge(asked: CaseScope, edit: Merge): Promise<StoredEdit> {
    const scope = await guarded(this.database, asked);
    const entities = await this.entities.current(scope);
    for (const name of edit.names) {
      const key = nameKey(name);
      if (key === '' || entities.findEvenIfHidden(entityId(key))) continue;
      if ((await inTurns(scope, findKey(entities.graph.corpus, key))) === undefined)
        throw new Refusal(
          422,
          `"${name}" occurs nowhere in this case's evidence, so there is nothing to merge.`,
        );
    }
    return this.edits.add(scope, edit);
  }

  @OffLoop()
  async split(asked: EntityScope, { fragmentIds, qualifier }: EntitySplit): Promise<{ editId: number }> {
    const scope = await guarded(this.database, asked);
    const { entities, entity } = await this.entities.one(scope);
    const mentions = new Set(entities.mentions(entity));
    const stray = fragmentIds.find((id) => !mentions.has(entities.graph.indexOf(id)));
    if (stray) throw new Refusal(422, `The fragment ${stray} does not name this entity.`);
    if (new Set(fragmentIds).size === mentions.size)
      throw new Refusal(422, 'Leave at least one fragment with this entity.');
    const edit = await this.edits.add(scope, {
      kind: 'split-name',
      name: entity.label,
      fragmentIds,
      qualifier,
    });
    return { editId: edit.id };
  }
}
