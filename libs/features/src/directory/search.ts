import { idSchema } from '@trails/contracts';

type Condition<Field extends string> =
  { id: string } | Partial<Record<Field, { contains: string; mode: 'insensitive' }>>;

/** The condition for a `SearchQuery`: the row has that id, or one of the fields holds those characters. */
export function matching<Field extends string>(
  q: string | undefined,
  ...fields: Field[]
): { OR?: Condition<Field>[] } {
  if (!q) return {};
  if (idSchema.safeParse(q).success) return { OR: [{ id: q }] };
  // Prisma hands this to ILIKE as it is.
  const contains = q.replace(/[\\%_]/g, '\\$&');
  return { OR: fields.map((field) => ({ [field]: { contains, mode: 'insensitive' } }) as Condition<Field>) };
}
