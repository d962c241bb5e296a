import type { EntityType } from '@trails/contracts';
import type { Entities, Entity } from '@trails/graph';
import type { NameKinds, Pair } from '@trails/models';
import type { Work } from '../off-loop';

const MOST_TYPED = 500;
const SAMPLES = 3;
const FRAGMENTS_TRIED = 12;
const CHARACTERS_AROUND = 160;
const KINDS = [undefined, undefined, 'person', 'organisation', 'place'] as const;
/** How sure the model must be to type an untyped name, and to overrule the wording. */
const SURE = { untyped: 0.8, typed: 0.95 };

export interface Sampled {
  entity: Entity;
  /** Its label, and a stretch of text around it. */
  pairs: Pair[];
}

/** Passages for the most mentioned entities whose types rest on wording alone. */
export function* sampleMentions(entities: Entities): Work<Sampled[]> {
  const { fragments } = entities.graph;
  const sampled: Sampled[] = [];
  for (const entity of entities.all) {
    yield;
    if (sampled.length === MOST_TYPED) break;
    if (entity.typedBy !== 'wording') continue;
    const pairs = new Map<string, Pair>();
    const mentions = entities.mentions(entity);
    const stride = Math.ceil(mentions.length / FRAGMENTS_TRIED);
    for (let at = 0; at < mentions.length && pairs.size < SAMPLES; at += stride) {
      const { text, documentId } = fragments.fragment(mentions[at]);
      const start = text.indexOf(entity.label);
      if (start < 0) continue;
      const around = text.slice(
        Math.max(0, start - CHARACTERS_AROUND),
        start + entity.label.length + CHARACTERS_AROUND,
      );
      pairs.set(around, {
        texts: [entity.label, around.replace(/\s+/g, ' ')],
        documentIds: [documentId],
      });
      yield;
    }
    if (pairs.size > 0) sampled.push({ entity, pairs: [...pairs.values()] });
  }
  return sampled;
}

/** Undefined where the model is unsure, or agrees with the wording. */
export function typeByModel({ type, label }: Entity, verdicts: NameKinds[]): EntityType | undefined {
  const needed = type === 'other' ? SURE.untyped : verdicts.length > 1 ? SURE.typed : Infinity;
  const kind = KINDS.find(
    (each, at) => each && verdicts.reduce((sum, kinds) => sum + kinds[at], 0) >= needed * verdicts.length,
  );
  // It takes nearly any acronym for an organisation.
  if (kind === 'organisation' && label === label.toUpperCase()) return undefined;
  return kind === type ? undefined : kind;
}
