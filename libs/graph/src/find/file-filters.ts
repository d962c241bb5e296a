import { clausesOf, type Clause, type FieldClause, type Query } from '../query';

/** Every name of each document, by its id. A graph holds none: they can change while it stays the same. */
export type DocumentNames = ReadonlyMap<string, readonly string[]>;

/** For each `file:` and `type:` of a search in turn, the ids of the documents whose names pass it. */
export type NamedDocuments = readonly (readonly string[])[];

const EXTENSIONS = new Map(
  Object.entries({
    mail: 'eml emlx msg mbox pst ost',
    word: 'doc docx docm odt rtf',
    spreadsheet: 'csv tsv xls xlsx xlsm xlsb ods',
    slides: 'ppt pptx odp',
    image: 'png jpg jpeg gif tif tiff bmp webp heic',
    text: 'txt md log',
    web: 'htm html mht mhtml',
  }).map(([type, extensions]) => [type, extensions.split(' ')]),
);

const EXTENSION = /^(?!\d+$)[a-z\d]{1,8}$/;

export function extensionOf(name: string): string {
  const extension = name.slice(name.lastIndexOf('.') + 1 || name.length).toLowerCase();
  return EXTENSION.test(extension) ? extension : '';
}

export function typeAskedBy({ value }: FieldClause): string {
  return value
    .toLowerCase()
    .replace(/^\./, '')
    .replace(/^e-?mail$/, 'mail');
}

export function fileFiltersOf(query: Query): FieldClause[] {
  const isOfFiles = (clause: Clause): clause is FieldClause =>
    clause.kind === 'field' && (clause.field === 'file' || clause.field === 'type');
  return clausesOf(query).filter(isOfFiles);
}

export function documentsPassing(filter: FieldClause, names: DocumentNames): string[] {
  const passes = nameTest(filter);
  return [...names].flatMap(([id, each]) => (each.some(passes) ? id : []));
}

function nameTest(filter: FieldClause): (name: string) => boolean {
  if (filter.field === 'type') {
    const extensions = EXTENSIONS.get(typeAskedBy(filter)) ?? [typeAskedBy(filter)];
    return (name) => extensions.includes(extensionOf(name));
  }
  if (filter.isExact) return (name) => name === filter.value;
  const plain = (text: string): string => text.normalize().toLowerCase();
  const pieces = plain(filter.value).split('*');
  return (name) => {
    let rest = plain(name);
    return pieces.every((piece) => {
      const at = rest.indexOf(piece);
      rest = rest.slice(at + piece.length);
      return at >= 0;
    });
  };
}
