import type { EntityType } from '@trails/contracts';
import { is, isAcronym, listedAs, WORD } from '../english';
import type { Name } from './census';

/** A cue counts where at least this share of a name's sightings have it. */
const TELLING_SHARE = 0.04;
const MOST_PERSON_WORDS = 4;

const isInitial = (word: string): boolean => /^\p{Lu}\.?$|^(?:\p{Lu}\.){2}$/u.test(word);
export const isProper = (word: string): boolean =>
  !is(word, WORD.common | WORD.particle) && word.length > 1 && word !== '&';

/** As an acronym or a brand has, and "McKay" or "Vasco-Reyes" has not. */
const hasInnerCapital = (word: string): boolean =>
  /\p{L}\p{Lu}/u.test(word.replace(/(?<!\p{L})(?:Ma?c|D[aeiu]|L[aeo]|Van|Fitz)(?=\p{Lu}\p{Ll})/u, ''));

/** Without initials, particles or "Jr". */
export function coreOf(words: string[]): string[] {
  return words.filter((word) => !isInitial(word) && !is(word, WORD.particle | WORD.generation));
}

/** The word that says what sort of thing is named: "University" in "University of Brindle". */
export function headOf(words: string[]): string {
  const joint = words.findIndex((word) => word === 'of' || word === 'for');
  return words[
    (joint > 0 && !is(words.at(-1)!, WORD.institution | WORD.legalForm) ? joint : words.length) - 1
  ];
}

function hasPersonShape(words: string[]): boolean {
  const core = coreOf(words);
  const isShouted = words.every((word) => word === word.toUpperCase());
  return (
    core.length > 0 &&
    core.length <= MOST_PERSON_WORDS &&
    !words.some((word) => /^(?:of|for|and|the|&)$/i.test(word) || /\d/.test(word)) &&
    (isShouted || !core.some(hasInnerCapital)) &&
    !is(core.at(-1)!, WORD.institution | WORD.legalForm)
  );
}

/** "Ines Harrow" or "Mark T. Stone", but not "Grace Period". */
export function opensWithGivenName(words: string[]): boolean {
  const core = coreOf(words);
  if (core.length < 2 || !hasPersonShape(words) || !is(core[0], WORD.given)) return false;
  if (is(core.at(-1)!, WORD.trade | WORD.thing) && !is(core.at(-1)!, WORD.surname)) return false;
  const isNameWord = (word: string): boolean =>
    !is(word, WORD.everyday) || is(word, WORD.surname | WORD.given);
  return core.slice(1).every(isNameWord) || (core.length === 2 && !is(core[0], WORD.everyday | WORD.place));
}

/** The type that the wording around a name favours, if any is telling. */
export function typeByWording(name: Name): EntityType | undefined {
  const { person, organisation, place, firm } = name;
  const most = Math.max(person, organisation, place);
  if (most === 0 || most < TELLING_SHARE * firm) return undefined;
  return most === place ? 'place' : most === person ? 'person' : 'organisation';
}

/** The type that a name's own words show. */
export function typeByForm(name: Name): EntityType | undefined {
  const { words } = name;
  const listed = listedAs(name.spelling.toLowerCase());
  const head = headOf(words);
  if (listed & WORD.place) return 'place';
  if (listed & WORD.organisation || is(head, WORD.institution | WORD.legalForm)) return 'organisation';
  if (opensWithGivenName(words) && !(words.length > 2 && is(head, WORD.landmark))) return 'person';
  if (
    is(head, WORD.trade) &&
    !is(words[0], WORD.compass) &&
    (words.some(isProper) || is(words[0], WORD.place))
  )
    return 'organisation';
  if (is(head, WORD.landmark) || (words.length === 2 && is(words[0], WORD.placePrefix))) return 'place';
  const isRegion =
    is(words[0], WORD.compass) && listedAs(words.slice(1).join(' ').toLowerCase()) & WORD.place;
  return isRegion || (words.length === 2 && is(head, WORD.compass) && !is(words[0], WORD.given))
    ? 'place'
    : undefined;
}

/** Undefined for a phrase that is no name. */
export function typeOfPhrase(name: Name): EntityType | undefined {
  const { words, firm } = name;
  const [form, wording] = [typeByForm(name), typeByWording(name)];
  const [core, head] = [coreOf(words), headOf(words)];
  const isPersonal = hasPersonShape(words) && name.definite <= firm / 2;
  if (
    isPersonal &&
    wording === 'person' &&
    form !== 'organisation' &&
    core.some((word) => !is(word, WORD.everyday))
  )
    return 'person';
  const isOutlet = name.outlet > firm / 4 && name.agent + name.person === 0;
  if (
    isOutlet &&
    form !== 'place' &&
    core
      .slice(form ? 1 : 0)
      .some((word) => is(word, form ? WORD.inflected : WORD.common) && !is(word, WORD.surname))
  )
    return 'organisation';
  if (form) return form;
  if (is(head, WORD.thing)) return name.inside > 0 ? 'other' : undefined;
  const isPlain = core.every((word) => is(word, WORD.common));
  if (isPlain && name.field === 0) {
    if (name.inside === 0) return undefined;
    const acts = name.agent >= Math.max(1, 2 * TELLING_SHARE * firm);
    if (is(head, WORD.trade) && (acts || wording === 'organisation')) return 'organisation';
    if (
      isPersonal &&
      core.length === 2 &&
      name.definite === 0 &&
      (wording === 'person' ||
        (acts && (is(core[0], WORD.given) || !core.some((word) => is(word, WORD.everyday)))))
    )
      return 'person';
    return wording === 'organisation' && name.organisation > 1 ? wording : 'other';
  }
  if (wording === 'place' || wording === 'organisation') return wording;
  const isNameWord = (word: string): boolean =>
    !is(word, WORD.everyday | WORD.inflected | WORD.demonym) || is(word, WORD.surname);
  const isSigned = name.field > 0 && core.length === 2 && (isProper(core[1]) || is(core[0], WORD.given));
  if (isPersonal && (isSigned || (!isPlain && core.every(isNameWord)))) return 'person';
  return name.field > 0 ? 'organisation' : 'other';
}

/** How often a word stands in the longer names of each type: as a surname, a given name, or first in the others. */
export interface Support {
  surname: number;
  given: number;
  organisation: number;
  place: number;
}

/** Undefined for a word that is no name, or that is only ever short for a longer one. */
export function typeOfWord(name: Name, support: Support): EntityType | undefined {
  const { spelling: word, firm } = name;
  const wording = typeByWording(name);
  const people = support.surname + support.given;
  if (word.length < 2 || is(word, WORD.demonym | WORD.legalForm | WORD.neverAlone | WORD.title))
    return undefined;
  if (is(word, WORD.place) && wording !== 'person' && (wording === 'place' || people < firm)) return 'place';
  if (name.counted > 2 * TELLING_SHARE * firm) return undefined;
  const acts = name.agent >= Math.max(1, TELLING_SHARE * firm);
  if (is(word, WORD.common) && !is(word, WORD.given) && name.field === 0) {
    if (name.inside === 0 || is(word, WORD.compass | WORD.trade | WORD.landmark | WORD.thing))
      return undefined;
    if (wording === 'person' && !is(word, WORD.inflected)) return 'person';
    const isFirm =
      is(word, WORD.organisation) ||
      (support.organisation > people && !is(word, WORD.everyday | WORD.institution));
    return isFirm && acts && name.definite < firm / 4 ? 'organisation' : undefined;
  }
  if (isAcronym(word) && name.field === 0) {
    if (wording === 'organisation' || acts || (is(word, WORD.organisation) && name.inside > 0))
      return 'organisation';
    return name.inside > 0 ? 'other' : undefined;
  }
  if (wording === 'place' && name.place > people / 4) return wording;
  if (wording === 'organisation' && name.organisation > people) return wording;
  if (name.outlet > firm / 4 && !is(word, WORD.given)) return 'organisation';
  if (wording !== 'person' && support.organisation > people && support.organisation >= support.place)
    return 'organisation';
  if (is(word, WORD.given) || support.given > support.surname)
    return support.given > 0 || (is(word, WORD.common) && !acts && name.field === 0) ? undefined : 'person';
  if (wording) return wording;
  if (is(word, WORD.organisation)) return 'organisation';
  if (support.surname > 0 || is(word, WORD.surname)) return 'person';
  if (support.place > 0) return 'place';
  return name.inside > 0 || acts || name.firm > 1 ? 'other' : undefined;
}
