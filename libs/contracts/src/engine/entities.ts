import { z } from 'zod';
import { ENTITY_TYPES } from './entity-types';

export const entityTypeSchema = z.enum(ENTITY_TYPES).meta({ id: 'EntityType' });
export type EntityType = z.infer<typeof entityTypeSchema>;

export const entityIdSchema = z
  .string()
  .regex(/^e[0-9a-f]{16}$/, 'An entity id is "e" and 16 hexadecimal digits')
  .describe('Derived from a spelling, so it outlasts uploads, merges and a change of label');

/** Enough to show an entity and to open its page. */
export const entityRefSchema = z
  .object({ id: entityIdSchema, label: z.string(), type: entityTypeSchema })
  .meta({ id: 'EntityRef' });
export type EntityRef = z.infer<typeof entityRefSchema>;

/** An analyst's word on an entity. It changes lists and charts, and no run. */
export const entityDecisionSchema = z.object({
  entityId: entityIdSchema,
  type: entityTypeSchema.optional(),
  isHidden: z.boolean().optional(),
});
export type EntityDecision = z.infer<typeof entityDecisionSchema>;
