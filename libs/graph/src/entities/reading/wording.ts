import { wordSet } from '../../text/word-list';
import { is, WORD } from '../english';
import { CUE } from './cues';

/** In characters: how far from a name its wording is read. */
const REACH = 32;

const BEFORE_PLACE = wordSet(
  'in near across throughout outside around downtown northern southern eastern western',
);
const PLACES =
  wordSet(`city town village township capital country nation island state province region county port
  residents citizens people coast north south east west mayor streets`);
const STAFF =
  wordSet(`ceo cfo coo director directors chairman chair founder founders employee employees executive
  executives staff member members leader leaders leadership spokesman spokeswoman spokesperson representative
  representatives manager managers management headquarters subsidiary shares stock shareholders supporters activists
  board lawyers analyst`);
const BEFORE_EMPLOYER =
  /\b(?:(?:work(?:s|ed|ing)?|employed) (?:at|for|by)|joined|company|firm|contractor|supplier) $/;
const SPEECH =
  wordSet(`said says told tells asked added wrote stated announced explained replied denied claimed
  reported confirmed declined agreed refused decided ordered approved filed has paid owns`);
const AFTER_PERSON =
  /^(?:, who\b|, (?:aged? )?\d\d,| and (?:his|her)\b| (?:was born|died|married)\b|['’]s (?:wife|husband|son|daughter|father|mother|brother|sister|death|family)\b)/;
const KIN = wordSet(
  'wife husband son daughter father mother brother sister uncle aunt cousin friend colleague',
);

/** What the words on either side of a name say about it. */
export function readWording(text: string, start: number, end: number): number {
  const before = text.slice(Math.max(0, start - REACH), start);
  const after = text.slice(end, end + REACH);
  const words = before.toLowerCase().split(/\s+/);
  const isSpaced = words.pop() === '';
  const isDefinite = isSpaced && words.at(-1) === 'the';
  if (isDefinite) words.pop();
  const [last = '', earlier = ''] = isSpaced ? [words.at(-1), words.at(-2)] : [];
  const [, possessive, next = ''] = /^(['’]s)?(?:\s+([A-Za-z]+))?/.exec(after)!;
  // In "a Brandt truck" and "in Brandt offices", the word before belongs to the noun after.
  const standsAlone = !possessive && (next === '' || is(next, WORD.breaks));
  let cues = isDefinite ? CUE.definite : 0;
  if (!isDefinite && BEFORE_PLACE.has(last) && standsAlone) cues |= CUE.place;
  if ((last === 'of' && PLACES.has(earlier) && !isDefinite) || /^-based\b/.test(after)) cues |= CUE.place;
  if (/^(?:of|for|at)$/.test(last) && STAFF.has(earlier)) cues |= CUE.organisation;
  if (STAFF.has(next.toLowerCase()) || BEFORE_EMPLOYER.test(before)) cues |= CUE.organisation;
  if (KIN.has(last) || AFTER_PERSON.test(after)) cues |= CUE.person;
  if (possessive || SPEECH.has(next) || last === 'said' || last === 'says') cues |= CUE.agent;
  if (standsAlone && /^(?:an?|each|every|per|[$\d][\d,.]*)$/.test(last) && !/^(?:19|20)\d\d$/.test(last))
    cues |= CUE.counted;
  // A path, a file's name or a mail route.
  if (/[/\\@_=]$|\w\.$/.test(before) || /^(?:[\\_=]|\.[a-z])/.test(after)) cues |= CUE.weak;
  if (/(?:^|[.!?:;>*•|–—-]\s|[\n\t"“‘(])\s*$/.test(start > REACH ? `x${before}` : before)) cues |= CUE.opens;
  return cues;
}
