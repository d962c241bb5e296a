import { STOP_WORDS } from '../text/stop-words';
import { stemWord } from '../text/words';

/** Folded, as `foldWord` leaves them. */
export interface Language {
  functionWords: ReadonlySet<string>;
  /** The endings of plurals, cases and common verb forms, longest first. */
  endings: string[];
}

const SHORTEST_ROOT = 4;

function language(functionWords: string, endings: string): Language {
  const sorted = endings.split(' ').sort((left, right) => right.length - left.length);
  return { functionWords: new Set(functionWords.split(' ')), endings: [...sorted, ''] };
}

/** German, French, Spanish, Italian, Portuguese, Dutch and Polish. */
const LANGUAGES = [
  language(
    'wer wen wem wo wann warum wie welche welcher der die das den dem des ein eine einen und oder ist sind hat haben wurde mit von zu im am auf fur aus bei nicht',
    'e en er ern es em n s t te ten',
  ),
  language(
    'qui que quel quelle quels quelles quand ou pourquoi comment le la les l un une des du de d et est sont a ont ete avec dans pour par sur au aux ne pas',
    'e s es x al aux er ee ees ent ait aient',
  ),
  language(
    'quien quienes que cual cuando donde como por el la los las un una de del y o es son fue ha han con en para al se no',
    'a o e as os es s ar an ado ada ados aron io ieron',
  ),
  language(
    'chi che cosa quale quando dove perche come il lo la i gli le l un una di del della e o ha hanno con in per da al non',
    'a e i o are ato ata ati ano',
  ),
  language(
    'quem que qual quando onde como por o a os as um uma de do da dos das e ou foi tem com em no na para ao nao',
    'a o e as os es s ao oes ar ou ado ada aram',
  ),
  language(
    'wie wat waar wanneer waarom hoe welke de het een en of is zijn heeft hebben werd met van in op voor naar niet',
    'e en s t de den te ten',
  ),
  language(
    'kto kogo co gdzie kiedy dlaczego jak ktory ktora czy i lub jest sa byl byla sie w we z ze na do od dla przez nie',
    'a e i o u y em om ow ami ach owi ie ia iem',
  ),
];

/**
 * The language of a question in Latin letters, by its function words. Undefined for English. Documents are indexed
 * with no guess at their language, so it is the question that reaches out to the other forms of its words.
 */
export function languageOf(words: string[]): Language | undefined {
  const english = words.filter((word) => STOP_WORDS.has(word)).length;
  // A single letter proves nothing: think of "vitamin D".
  const longer = words.filter((word) => word.length > 1);
  const counts = LANGUAGES.map(
    ({ functionWords }) => longer.filter((word) => functionWords.has(word)).length,
  );
  const most = Math.max(...counts);
  // Nor does one word in a question of two or three: a "white van" is not Dutch.
  return most > english && (most > 1 || words.length > 2) ? LANGUAGES[counts.indexOf(most)] : undefined;
}

/** The stems under which the word's other forms are indexed. */
export function inflectedStems(word: string, { endings }: Language): string[] {
  const ending = endings.find((end) => word.endsWith(end) && word.length - end.length >= SHORTEST_ROOT);
  if (ending === undefined) return [];
  const root = word.slice(0, word.length - ending.length);
  return [...new Set(endings.map((other) => stemWord(root + other, root)))].filter(Boolean);
}
