/** How far down a header may stand, below a title and notes. */
const SEARCH_ROWS = 30;

const VALUE = /^[\s\d.,:/()%+\-−—–$€£T]*$|^\S+@\S+$/;
const UNIT = /^[[(]\D{1,12}[)\]]$|^[^\d\s?-]{1,3}$/;
const YEAR = /^(19|20)\d\d$/;
const MAX_NAME_CHARS = 120;

export interface Header {
  /** Index of the first row that belongs to the header; rows above it are a title or notes. */
  top: number;
  /** Index of the first row of data. */
  body: number;
  names: string[];
}

function filled(cells: string[]): string[] {
  return cells.filter(Boolean);
}

function readsAsNames(cells: string[]): boolean {
  const names = filled(cells);
  const values = names.filter(
    (name) => (VALUE.test(name) && !YEAR.test(name)) || name.length > MAX_NAME_CHARS,
  );
  return values.length === 0 || (values.length * 4 <= names.length && !values.includes(cells[0]));
}

/** Finds the row that names the columns: the first that is about as wide as the table and holds no data. */
export function findHeader(rows: string[][]): Header {
  const widths = rows.slice(0, SEARCH_ROWS).map((cells) => filled(cells).length);
  const widest = Math.max(0, ...widths);
  const first = Math.max(
    0,
    widths.findIndex((width) => width * 2 > widest),
  );
  // A sheet of notes has one column, whose first line is no name.
  const isNotes = widest === 1 && filled(rows[first])[0].split(' ').length > 2;
  if (isNotes) return { top: rows.length, body: rows.length, names: [] };
  if (rows.length - first < 2 || !readsAsNames(rows[first])) return { top: first, body: first, names: [] };
  const [upper, lower] = rows.slice(first);
  const third = rows.at(first + 2);
  if (third && isUnits(lower, third)) {
    const names = upper.map((name, column) => (lower[column] ? `${name} (${lower[column]})` : name));
    return { top: first, body: first + 2, names };
  }
  if (third && isSubheader(upper, lower))
    return { top: first, body: first + 2, names: stackNames(upper, lower) };
  return { top: first, body: first + 1, names: upper };
}

/** Short marks such as "kg" or "$", each above a number. */
function isUnits(cells: string[], below: string[]): boolean {
  return cells.every((cell, column) => !cell || (UNIT.test(cell) && /^[-+]?\d/.test(below[column] ?? '')));
}

/** A merged heading over several columns leaves gaps in its row, which the row below fills with names. */
function isSubheader(upper: string[], lower: string[]): boolean {
  const fillsGap = lower.some((name, column) => column > 0 && name && !upper[column]);
  return fillsGap && filled(lower).every((name) => !VALUE.test(name) || YEAR.test(name));
}

function stackNames(upper: string[], lower: string[]): string[] {
  let group = '';
  return Array.from({ length: Math.max(upper.length, lower.length) }, (_, column) => {
    group = upper[column] || (lower[column] ? group : '');
    return filled([group, lower[column]]).join(' ');
  });
}
