export interface RowZones {
  /** Whom the row is about, where its columns say so. */
  person: string | undefined;
  values: string[];
  columns: string;
}

const GIVEN_NAME = /^((first|given|fore|christian) ?names?|vorname|pr[eé]nom|nombre|имя)$/i;
const FAMILY_NAME = /^((last|family|sur) ?name|nachname|nom|apellidos?|cognome|фамилия)$/i;
const FULL_NAME = /^(full ?)?name$/i;

/** Column names repeat on every row, so they must not pass for names that two rows share. */
export function rowZones(fields: [string, string][]): RowZones {
  const columns = fields.map(([column]) => spaced(column));
  const valueOf = (pattern: RegExp): string | undefined =>
    fields[columns.findIndex((column) => pattern.test(column))]?.[1].trim() || undefined;
  const [given, family] = [valueOf(GIVEN_NAME), valueOf(FAMILY_NAME)];
  return {
    person:
      given && family ? `${given} ${family}` : valueOf(FULL_NAME)?.replace(/^([^,]+), *([^,]+)$/, '$2 $1'),
    values: fields.map(([, value]) => value),
    columns: columns.join(', '),
  };
}

/** Whether the column holds half of the name of the person that its row is about. */
export function isNamePartColumn(column: string): boolean {
  return GIVEN_NAME.test(spaced(column)) || FAMILY_NAME.test(spaced(column));
}

/** "BirthCountry" and "birth_country" as two words. */
export function spaced(column: string): string {
  return column.replace(/(?<=\p{Ll})(?=\p{Lu})|[_-]/gu, ' ').trim();
}
