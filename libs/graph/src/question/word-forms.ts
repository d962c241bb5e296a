import { wordList } from '../text/word-list';
import { stemWord } from '../text/words';

/** English words whose forms no stemmer brings together. After each colon stand the past forms. */
const IRREGULAR = wordList(`
  become:became begin:began,begun break:broke,broken bring:brought build:built buy:bought catch:caught
  choose:chose,chosen come:came deal:dealt draw:drew,drawn drink:drank,drunk drive:drove,driven eat:ate,eaten
  fall:fell,fallen feel:felt fight:fought find:found flee:fled fly:flew,flown forbid:forbade,forbidden
  forget:forgot,forgotten freeze:froze,frozen get:got,gotten give:gave,given go:went,gone grow:grew,grown
  hang:hung hear:heard hide:hid,hidden hold:held keep:kept know:knew,known lead:led leave:left lend:lent
  lose:lost make:made mean:meant meet:met pay:paid ride:rode,ridden ring:rang,rung rise:rose,risen run:ran
  say:said see:saw,seen seek:sought sell:sold send:sent shoot:shot sing:sang,sung sink:sank,sunk sit:sat
  speak:spoke,spoken spend:spent stand:stood steal:stole,stolen strike:struck swear:swore,sworn take:took,taken
  teach:taught tell:told think:thought throw:threw,thrown wear:wore,worn win:won withdraw:withdrew,withdrawn
  write:wrote,written birth,born death,die child,children man,men woman,women person,people wife,wives
`);

const stemOf = (word: string): string => stemWord(word, word);

const PAST_FORMS = new Set(IRREGULAR.flatMap((entry) => entry.split(':').at(1)?.split(',') ?? []));

const VERBS = new Set(IRREGULAR.flatMap((entry) => /^\w+(?=:)/.exec(entry) ?? []));

const FAMILIES = new Map(
  IRREGULAR.flatMap((entry) => {
    const stems = entry.split(/[:,]/).map(stemOf);
    return stems.map((stem): [string, string[]] => [stem, stems]);
  }),
);

/** Whether a folded English word looks like a past tense or a past participle. */
export function isPastForm(word: string): boolean {
  return (
    PAST_FORMS.has(word) ||
    word === 'born' ||
    (word.length > 3 && word.endsWith('ed') && !word.endsWith('eed'))
  );
}

export function isIrregularVerb(word: string): boolean {
  return VERBS.has(word);
}

/** The stems of an English word's other forms: "sent" for "send", and "directed" for "director". */
export function kindredStems(stem: string): string[] {
  return FAMILIES.get(stem)?.filter((other) => other !== stem) ?? acrossSuffix(stem);
}

function acrossSuffix(stem: string): string[] {
  if (stem.length < 5) return [];
  if (/(tor|ye|[^e]er)$/.test(stem)) return [stem.replace(/(or|e|er)$/, '')];
  return stem.endsWith('t') ? [`${stem}or`] : stem.endsWith('y') ? [`${stem}e`] : [];
}
