import { entityIdSchema, entityQuerySchema, mentionQuerySchema } from '@trails/contracts';
import type { EntitiesService } from '@trails/features/entities';
import { type Define, inCase, paging, type Tool } from './tool';
import { digestFragment } from './run-digest';

export function entityTools(tool: Define, entities: EntitiesService): Record<string, Tool> {
  const ofEntity = inCase.extend({ entityId: entityIdSchema });
  return {
    list_entities: tool(
      'listEntities',
      'List the people, organisations, places and identifiers in a case, the most mentioned first.',
      inCase.extend({ ...entityQuerySchema.pick({ q: true, type: true }).shape, ...paging }),
      (call) => entities.list(call, call),
    ),
    read_entity: tool(
      'getEntity',
      'Read an entity: its spellings, its facts from table rows, its mail, and who is named with it.',
      ofEntity,
      (call) => entities.read(call),
    ),
    list_mentions: tool(
      'listEntityMentions',
      'List the fragments that name an entity, by date. With `with`, those that name two entities.',
      ofEntity.extend({ ...mentionQuerySchema.shape, ...paging }),
      async (call) => {
        const page = await entities.mentions(call, call);
        return { ...page, items: page.items.map(digestFragment) };
      },
    ),
  };
}
