import { onFirstUse } from './on-first-use';

const anyAscii = onFirstUse<{ default: (text: string) => string }>('any-ascii');
const MAX_SPELLINGS = 24;
const GREEK_OR_CYRILLIC_NAME = /^(?=\p{Lu})[\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Armenian}][\p{L}\p{M}]{2,30}$/u;
/** A surname in another grammatical case. */
const DECLINED = /(?<=ов|ев|ёв|ин|ич)(?:а|у|ым|ем|е)$/i;

/** Where passports, newspapers and the standards differ. The likelier choices come first. */
const CHOICES: [RegExp, ...string[]][] = [
  [/(?:iy|yy)$/, 'y', 'i', 'ii', 'ij'],
  [/(?<=[aeo])y(?![aeiou])/g, 'i', 'j'],
  [/(?<=o)y(?=.)/g, 'u'],
  [/ks/g, 'x'],
  [/(?<=[dt])r$/, 'er'],
  [/iya$/, 'ia'],
  [/y(?=[aou])/g, 'i', 'j'],
  [/^i?e|(?<=[aeo])e/g, 'ye'],
  [/kh/g, 'h', 'ch'],
  [/dj/g, 'd'],
  [/(?<=[^aeiou])i(?=[^aeiouy])/g, 'y'],
];

/** Latin letters that have a second spelling in ASCII, beside the one that folding gives. */
const DIGRAPHS: Record<string, string> = { å: 'aa', đ: 'dj' };

/** The ways in which a capitalised word of another alphabet is written in Latin letters, in lower case. */
export function latinSpellings(spelling: string): string[] {
  if (!GREEK_OR_CYRILLIC_NAME.test(spelling)) {
    if (!/^\p{Lu}/u.test(spelling) || !/[åđ]/i.test(spelling)) return [];
    return [spelling.toLowerCase().replace(/[åđ]/g, (letter) => DIGRAPHS[letter])];
  }
  const forms = [
    spelling,
    spelling.replace(DECLINED, ''),
    spelling.replace(/ё/g, 'ио'),
    spelling.replace(/ё/g, 'йо'),
  ];
  const found = new Set(
    forms.map((form) =>
      anyAscii()
        .default(form)
        .toLowerCase()
        .replace(/[^a-z]/g, ''),
    ),
  );
  for (const [pattern, ...others] of CHOICES) {
    for (const known of [...found]) {
      for (const other of others) if (found.size < MAX_SPELLINGS) found.add(known.replace(pattern, other));
    }
  }
  found.delete('');
  return [...found];
}

/** The same for a folded word. */
export function latinSpellingsOfWord(word: string): string[] {
  return word < '\u0370' ? [] : latinSpellings(word[0].toUpperCase() + word.slice(1));
}

/** What the stemmer cuts from Russian names. */
const NAME_ENDINGS = ['', 'ий', 'ей', 'ов', 'ев', 'а', 'ия', 'я', 'о', 'ай'];

/** The same for a name of which only the stem is known. */
export function latinSpellingsOfStem(stem: string): string[] {
  return stem < '\u0370' ? [] : NAME_ENDINGS.flatMap((ending) => latinSpellingsOfWord(stem + ending));
}
