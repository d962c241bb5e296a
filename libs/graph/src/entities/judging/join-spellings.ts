import type { Steps } from '../../building/steps';
import type { CaseGraph } from '../../case-graph';
import { is, WORD } from '../english';
import { type Census, type Name, unite } from './census';
import { coreOf, isProper } from './types';

/** The groups of spellings that the graph holds to be one name, such as an acronym and its long form. */
export function* aliasesIn({ names: { dictionary } }: CaseGraph): Steps<string[][]> {
  const groups: string[][] = [];
  for (const group of dictionary.groups.values()) {
    // A namesake has no state, and has the key of somebody else.
    groups.push(group.filter((name) => dictionary.stateOf(name) !== 0).map((name) => dictionary.keyOf(name)));
    yield;
  }
  return groups;
}

/** Joins the spellings that are one entity beyond fair doubt. The doubtful ones are offered as duplicates. */
export function* joinSpellings(census: Census, aliases: string[][], owners: Map<Name, Set<Name>>): Steps {
  const fuller = new Map<string, Name | null>();
  for (const name of census.byKey.values()) {
    yield;
    if (name.type === 'organisation' || name.field > 0) joinPlainForm(census, name);
    const plain = name.type === 'person' && name.key.replace(/(?<= )\S (?=\S{2})/g, '');
    if (plain && plain !== name.key) fuller.set(plain, fuller.has(plain) ? null : name);
  }
  // A plain name that two middle initials could stand for stays apart from both.
  for (const [key, name] of fuller) {
    const plain = census.byKey.get(key);
    if (name && plain?.type === 'person') uniteByUse(plain, name);
    yield;
  }
  for (const group of aliases) {
    const names = group.flatMap((key) => census.byKey.get(key) ?? []);
    const type = names.find((name) => name.type && name.type !== 'other')?.type ?? 'other';
    for (const name of names.length > 1 ? names : []) {
      [name.type, name.parts] = [type, undefined];
      unite(names[0], name);
    }
    yield;
  }
  for (const name of census.byKey.values()) {
    yield;
    const owner = name.type === 'email' && ownerOf(census, name, owners.get(name), fuller);
    if (owner) unite(owner, name);
  }
}

function uniteByUse(one: Name, other: Name): void {
  if (one.count >= other.count) unite(one, other);
  else unite(other, one);
}

/** "Brandt Ltd" is "Brandt", "Oil and Gas" is "Oil & Gas", and "The Brindle Post" is "Brindle Post". */
function joinPlainForm(census: Census, name: Name): void {
  const { words } = name;
  const last = words.at(-1)!;
  const hasForm = is(last, WORD.legalForm) || /^(?:Company|Corporation)$/.test(last);
  const rest = words
    .slice(words[0] === 'The' ? 1 : 0, hasForm ? -1 : undefined)
    .filter((word, at, all) => !/^(?:&|and)$/.test(word) || (at < all.length - 1 && word === '&'));
  if (rest.length === words.length || rest.length === 0 || (rest.length === 1 && !isProper(rest[0]))) return;
  const plain = census.add(rest.join(' '));
  if (plain.type === 'place' || plain.declared === 'person' || plain.person > plain.organisation + name.count)
    return;
  [plain.type, plain.parts] = [name.type, undefined];
  uniteByUse(plain, name);
}

/** The person whom a header or a row gives for the address, or whose name it spells. */
function ownerOf(
  census: Census,
  address: Name,
  stated: Set<Name> | undefined,
  fuller: Map<string, Name | null>,
): Name | undefined {
  const owners = new Set([...(stated ?? [])].map((name) => name.root));
  const [owner] = owners;
  if (owners.size === 1 && owner.type === 'person' && owner.key.includes(' ')) return owner;
  const words = address.spelling
    .split('@')[0]
    .split(/[._ ]+/)
    .filter(Boolean);
  if (words.length < 2 || !words.every((word) => /^[a-z][a-z'-]*$/i.test(word))) return undefined;
  const spelled = words.map((word) => word.replace(/(?<![a-z])[a-z]/gi, (letter) => letter.toUpperCase()));
  const core = coreOf(spelled);
  if (core.length < 2 || core.length > 3) return undefined;
  const known = census.find(spelled.join(' '));
  if (known?.type === 'person') return known;
  const isPersonal = is(core[0], WORD.given) || core.every(isProper);
  const isOther = (word: string): boolean =>
    address.key.split(' ').filter((each) => each === word.toLowerCase()).length > 1;
  if (!isPersonal || (known?.type ?? 'other') !== 'other' || core.some(isOther)) return undefined;
  const person = census.add(spelled.join(' '));
  [person.type, person.parts] = ['person', undefined];
  const full = fuller.get(person.key);
  if (full) unite(full, person);
  return person;
}
