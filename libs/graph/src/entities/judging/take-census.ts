import { sortInSteps } from '../../building/sort-in-steps';
import type { Steps } from '../../building/steps';
import { compareText } from '../../canonical-json';
import type { Segment } from '../../segment/segment';
import { type Sightings, sightingsOf } from '../reading/sightings';
import type { Census, Name } from './census';

/** A document's sightings, with the name that each of its spellings is. */
export interface CountedSightings extends Sightings {
  names: Name[];
}

/** For loops that do very little each time. */
export const ITEMS_PER_STEP = 512;

/** Adds every sighting to the census. `owners` are the names given for each mail address, and
 * `acronyms` the keys of a long form and its acronym, where that has no rival meaning. */
export function* takeCensus(
  segments: readonly Segment[],
  census: Census,
): Steps<{ documents: CountedSightings[]; owners: Map<Name, Set<Name>>; acronyms: string[][] }> {
  const documents: CountedSightings[] = [];
  const owners = new Map<Name, Set<Name>>();
  const meanings = new Map<Name, Name | null>();
  const uses = new Map<string, number>();
  for (const segment of segments) {
    documents.push({ ...(yield* sightingsOf(segment)), names: [] });
    yield;
  }
  for (const sightings of yield* sortInSteps(documents, compareContent)) {
    const { spellings, cells, names } = sightings;
    for (let at = 0; at < cells.length; at += 2) {
      const spelling = spellings[cells[at]];
      const name = (names[cells[at]] ??= census.add(spelling));
      name.note(cells[at + 1]);
      const count = (uses.get(spelling) ?? 0) + 1;
      uses.set(spelling, count);
      name.offer(spelling, count);
      if (at % ITEMS_PER_STEP === 0) yield;
    }
    for (const [spelling, stated] of sightings.owners) {
      const address = census.add(spelling);
      owners.set(address, owners.get(address) ?? new Set());
      for (const owner of stated) owners.get(address)!.add(census.add(owner));
      yield;
    }
    for (const [spelling, full] of sightings.acronyms) {
      const [acronym, name] = [census.add(spelling), census.add(full)];
      meanings.set(acronym, meanings.has(acronym) && meanings.get(acronym) !== name ? null : name);
      yield;
    }
  }
  const acronyms = [...meanings].flatMap(([acronym, name]) => (name ? [[name.key, acronym.key]] : []));
  return { documents, owners, acronyms };
}

/** Ties go to the name that was counted first, so the order must not rest on ids, which change when a case is moved. */
function compareContent(one: Sightings, other: Sightings): number {
  let order = other.cells.length - one.cells.length || other.spellings.length - one.spellings.length;
  for (let at = 0; order === 0 && at < one.spellings.length; at++)
    order = compareText(one.spellings[at], other.spellings[at]);
  for (let at = 0; order === 0 && at < one.cells.length; at++) order = one.cells[at] - other.cells[at];
  return order;
}
