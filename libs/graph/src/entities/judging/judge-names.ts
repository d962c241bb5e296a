import type { Steps } from '../../building/steps';
import { is, WORD } from '../english';
import type { Census, Name } from './census';
import {
  coreOf,
  headOf,
  isProper,
  opensWithGivenName,
  type Support,
  typeByForm,
  typeOfPhrase,
  typeOfWord,
} from './types';

const NO_SUPPORT: Support = { surname: 0, given: 0, organisation: 0, place: 0 };
const FAR_MORE = 10;
const PEOPLE_OF = /^(.{4,}?)(?:e?i?ans?|ese|ish|ites?|yn)$/;

/** Settles for each spelling whether it is a name, and of what type, or else which names stand in it. */
export function* judgeNames(census: Census, isDefined: (name: Name) => boolean): Steps {
  const phrases: Name[] = [];
  const words: Name[] = [];
  // This also visits what it adds.
  for (const name of census.byKey.values()) {
    yield;
    if (name.declared) name.type = name.declared;
    else if (!name.spelling.includes(' ')) words.push(name);
    else if (isDefined(name) || !trimOpening(census, name)) phrases.push(name);
  }
  for (const name of phrases) {
    if (name.firm > 0) name.type = typeOfPhrase(name);
    if (isDefined(name) && (name.type ?? 'other') === 'other' && !is(headOf(name.words), WORD.thing))
      name.type = name.agent + name.organisation > 0 ? 'organisation' : 'other';
    yield;
  }
  yield* judgeWords(census, words);
  for (const name of words.filter(isDefined)) name.type ??= 'other';
  for (const name of phrases) {
    if (name.field === 0 && !isDefined(name)) takeApart(census, name);
    yield;
  }
}

/** "Yesterday Ines Harrow" and "Protesters Ines Harrow" are sightings of Ines Harrow. */
function trimOpening(census: Census, name: Name): boolean {
  const { words } = name;
  if (name.field > 0) return false;
  const isLead = (word: string): boolean =>
    is(word, WORD.common | WORD.demonym) && !is(word, WORD.given | WORD.placePrefix);
  let start = words.findIndex(
    (_, at) => at > 0 && isLead(words[at - 1]) && opensWithGivenName(words.slice(at)),
  );
  if (start > 0 && words.length - start === 2 && is(words.at(-1)!, WORD.everyday)) start = -1;
  if (start < 0 && name.inside === 0 && is(words[0], WORD.opener) && /^\p{Lu}/u.test(words[1])) start = 1;
  if (start < 0) return false;
  const rest = census.add(words.slice(start).join(' '));
  rest.absorb(name);
  const lead = census.find(
    words
      .slice(0, start)
      .filter((word) => /^\p{Lu}/u.test(word))
      .join(' '),
  );
  name.parts = lead ? [lead, rest] : [rest];
  return true;
}

function* judgeWords(census: Census, words: Name[]): Steps {
  const supports = new Map<Name, Support>();
  const support = (word: string | undefined, kind: keyof Support, count: number): void => {
    const name = word === undefined ? undefined : census.find(word);
    if (!name) return;
    if (!supports.has(name)) supports.set(name, { ...NO_SUPPORT });
    supports.get(name)![kind] += count;
  };
  for (const { type, spelling, firm } of census.byKey.values()) {
    yield;
    const core = coreOf(spelling.split(' '));
    if (core.length < 2) continue;
    if (type === 'organisation' || type === 'place') support(core[0], type, firm);
    if (type !== 'person') continue;
    support(core[0], 'given', firm);
    support(core.at(-1), 'surname', firm);
  }
  for (const name of words) {
    if (name.firm > 0) name.type = typeOfWord(name, supports.get(name) ?? NO_SUPPORT);
    yield;
  }
  const stems = new Set<string>();
  for (const { type, key } of census.byKey.values()) {
    if (type === 'place') for (const cut of [0, 1, 2]) stems.add(key.slice(0, key.length - cut));
    yield;
  }
  for (const name of words) {
    const stem = PEOPLE_OF.exec(name.key)?.[1];
    if (
      stem &&
      !is(name.spelling, WORD.place) &&
      name.place < name.firm / 4 &&
      name.person === 0 &&
      stems.has(stem)
    )
      name.type = undefined;
    yield;
  }
}

/** "Brindle POK" and "Health Ines Harrow" are better known names that happened to stand side by side. */
function takeApart(census: Census, name: Name): void {
  const { words, type } = name;
  const parts: Name[] = [];
  const rest: string[] = [];
  for (let start = 0, end = 0; start < words.length; start = Math.max(end, start + 1)) {
    let part: Name | undefined;
    for (end = words.length - (start === 0 ? 1 : 0); end > start; end--) {
      part = census.find(words.slice(start, end).join(' '));
      const isBetterKnown =
        part?.declared === 'person' || (part?.type !== 'other' && (part?.count ?? 0) > name.count);
      if (part?.type && (type === undefined || isBetterKnown)) break;
    }
    if (end > start) parts.push(part!);
    else rest.push(words[start]);
  }
  if (type !== undefined && !isComposite(name, parts, rest)) return;
  name.type = undefined;
  name.parts = parts;
}

function isComposite(name: Name, parts: Name[], rest: string[]): boolean {
  const { words, type } = name;
  const head = headOf(words);
  if (parts.length === 0 || (type === 'person' && rest.some((word) => is(word, WORD.generation))))
    return false;
  const holdsPerson = parts.some((part) => part.type === 'person' && part.spelling.includes(' '));
  if (holdsPerson)
    return (
      !is(words.at(-1)!, WORD.institution | WORD.legalForm | WORD.landmark | WORD.trade) &&
      !(type === 'person' && rest.some(isProper))
    );
  const [first] = parts;
  const opensWithOther =
    first.type !== 'person' && first.spelling === words[0] && first.count > FAR_MORE * name.count;
  if (type === 'person' && opensWithOther && name.person === 0 && !typeByForm(name)) return true;
  if (typeByForm(name) || is(head, WORD.thing) || rest.some(isProper)) return false;
  if (type === 'person')
    return parts.some((part) => part.type !== 'person') && name.person === 0 && rest.length === 0;
  // "Friends of Brindle", with its capital inside a sentence.
  if (words.includes('of') && is(head, WORD.inflected) && name.inside > 1) {
    name.type = 'organisation';
    return false;
  }
  return !(type === 'organisation' && name.agent + name.organisation > 2 && words.length > 2);
}
