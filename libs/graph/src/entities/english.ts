import {
  kindOfWord,
  HONORIFIC,
  isInflectedWord,
  LABEL,
  MONTH,
  OPENER,
  POST,
  WEEKDAY,
} from '../names/word-kinds';
import { isDictionaryWord, isEverydayWord } from '../text/english';
import { onFirstUse } from '../text/on-first-use';
import { NAME_PARTICLES, STOP_WORDS } from '../text/stop-words';
import { wordList } from '../text/word-list';

/** Bits: what is known of a word or phrase before any case is read. */
export const WORD = {
  given: 1 << 0,
  surname: 1 << 1,
  place: 1 << 2,
  organisation: 1 << 3,
  demonym: 1 << 4,
  /** In the dictionary, which holds no proper nouns. */
  common: 1 << 5,
  everyday: 1 << 6,
  inflected: 1 << 7,
  /** It stands before a person's name: "Dr", "Senator". */
  title: 1 << 8,
  /** It has a capital by custom or by position, and belongs to no name. */
  breaks: 1 << 9,
  particle: 1 << 10,
  /** Any name that it heads is an organisation's: "Council". */
  institution: 1 << 11,
  /** It ends a firm's name, and many phrases that name nothing: "Energy". */
  trade: 1 << 12,
  legalForm: 1 << 13,
  landmark: 1 << 14,
  placePrefix: 1 << 15,
  compass: 1 << 16,
  generation: 1 << 17,
  opener: 1 << 18,
  /** It ends the name of a law, an event or a paper. */
  thing: 1 << 19,
  month: 1 << 20,
  neverAlone: 1 << 21,
};

const OWN_LISTS: [number, string][] = [
  [
    WORD.title,
    `sir dame lord lady miss madam hon rev judge justice councillor chair vice deputy premier chancellor ambassador
    sergeant constable captain colonel lieutenant treasurer analyst herr frau mme señor señora`,
  ],
  [WORD.breaks, 'subject sent date phone attn e-mail am'],
  [
    WORD.institution,
    `academy administration agency airlines airways alliance army assembly association authority bank board bureau
    cabinet chamber charity church clinic club coalition college commission committee company confederation congress
    consortium cooperative corporation corps council court department directorate embassy federation forces forum
    foundation government guild hospital inspectorate institute institution laboratory league legislature ministry
    movement navy office organisation organization parliament party police regiment school senate society
    subcommittee syndicate tribunal trust union university
    bulletin chronicle gazette herald journal magazine news newswires observer press times tribune
 courier daily dispatch examiner sentinel telegraph weekly`,
  ],
  [
    WORD.trade,
    `associates brothers capital center centre chemicals communications construction consulting electric energy
    engineering enterprises exchange finance freight fund gas group holdings industries insurance international
    investments labs logistics media mining motors network oil operator partners petroleum pharmaceuticals post power
    properties radio resources securities service services shipping solutions sons systems technologies television
    trading transport utilities ventures`,
  ],
  [WORD.legalForm, 'inc incorporated corp co cos ltd limited llc llp lp plc gmbh ag sa bv nv srl oy pty ooo'],
  [
    WORD.landmark,
    `airport area avenue bay beach bend boulevard bridge canal canyon city coast county creek desert district dock
    falls forest harbor harbour heights hill hills island islands kingdom lake lane mountain mountains ocean park
    peninsula plaza province quay region republic river road sea springs square states station strait street town
    township valley village wharf`,
  ],
  [WORD.placePrefix, 'san santa los las port fort lake mount cape gulf isle'],
  [
    WORD.compass,
    'north south east west northern southern eastern western central northwest northeast southwest southeast greater',
  ],
  [WORD.generation, 'jr sr ii iii iv'],
  [
    WORD.thing,
    `act agreement award bill code conference contract convention crisis day directive law meeting order plan policy
    program programme project protocol regulations report review rule scheme statement strategy summit treaty update`,
  ],
  [WORD.place, 'us ussr uae mediterranean atlantic pacific caribbean baltic arctic'],
];
const OWN_WORDS = new Map<string, number>();
for (const [bit, words] of OWN_LISTS)
  for (const word of wordList(words)) OWN_WORDS.set(word, (OWN_WORDS.get(word) ?? 0) | bit);

const BIT_OF_TAG: Record<string, number | undefined> = {
  MaleName: WORD.given,
  FemaleName: WORD.given,
  FirstName: WORD.given,
  LastName: WORD.surname,
  Country: WORD.place,
  Region: WORD.place,
  City: WORD.place,
  Place: WORD.place,
  Organization: WORD.organisation,
  SportsTeam: WORD.organisation,
  Demonym: WORD.demonym,
};

/** Only its lists of names are used. Its tagger would take minutes over a large case. */
const compromise = onFirstUse<{ model(): { one: { lexicon: Record<string, string | string[]> } } }>(
  'compromise/two',
);

/** Of a word or a phrase in lower case. */
export function listedAs(phrase: string): number {
  const { lexicon } = compromise().model().one;
  const tags = Object.hasOwn(lexicon, phrase) ? lexicon[phrase] : '';
  return [tags].flat().reduce((bits, tag) => bits | (BIT_OF_TAG[tag] ?? 0), 0);
}

const MOST_REMEMBERED = 200_000;
const remembered = new Map<string, number>();

/** Call when a pass is over. The words are evidence, and must not outlast an erasure in memory. */
export function forgetWords(): void {
  remembered.clear();
}

/** Of one word, in any letter case. */
export function traitsOf(spelling: string): number {
  let traits = remembered.get(spelling);
  if (traits !== undefined) return traits;
  if (remembered.size === MOST_REMEMBERED) remembered.clear();
  remembered.set(spelling, (traits = findTraits(spelling)));
  return traits;
}

export const is = (spelling: string, traits: number): boolean => (traitsOf(spelling) & traits) !== 0;

export const isAcronym = (word: string): boolean => /^\p{Lu}[\p{Lu}&.]{1,7}$/u.test(word);

function findTraits(spelling: string): number {
  const word = spelling.toLowerCase().replaceAll('.', '');
  const kind = kindOfWord(word);
  const parts = spelling.split(/-|(?<=\p{Ll})(?=\p{Lu})/u).map((part) => part.toLowerCase());
  const isStopWord = STOP_WORDS.has(word) && !/^(?:U\.?S\.?|WHO)$/.test(spelling);
  const when = (condition: unknown, bit: number): number => (condition ? bit : 0);
  return (
    (OWN_WORDS.get(word) ?? 0) |
    listedAs(word) |
    when(/^\p{Lu}\p{Ll}+-\p{Lu}\p{Ll}/u.test(spelling) && listedAs(parts[0]) & WORD.given, WORD.given) |
    when(isStopWord || (!STOP_WORDS.has(word) && parts.every(isDictionaryWord)), WORD.common) |
    when(!STOP_WORDS.has(word) && parts.every(isEverydayWord), WORD.everyday) |
    when(isInflectedWord(word), WORD.inflected) |
    when(kind & (HONORIFIC | POST), WORD.title) |
    when(isStopWord || kind & (WEEKDAY | LABEL), WORD.breaks) |
    when(kind & MONTH, WORD.month) |
    when(kind & OPENER, WORD.opener) |
    when(kind !== 0, WORD.neverAlone) |
    when(NAME_PARTICLES.has(word) && word === spelling, WORD.particle)
  );
}
