const MOST_STATEMENTS = 400;
/** Prisma spells out each value of a list and each row of an insert, so such a statement seldom comes again. */
const HAS_A_LIST = /IN \(\$\d+,\$\d+,\$|\), ?\(\$/;

/**
 * Names statements so that each connection plans them once, which under row-level security is most
 * of a short query's cost. Postgres keeps every named one, so their number is bounded.
 */
export function statementNames(): (query: { sql: string }) => string {
  const names = new Map<string, string>();
  return ({ sql }) => {
    if (!names.has(sql) && names.size < MOST_STATEMENTS && !HAS_A_LIST.test(sql))
      names.set(sql, `s${names.size}`);
    return names.get(sql) ?? '';
  };
}
