import type { Transfer } from '../building/transfer';
import { IntList } from '../int-list';
import { MAX_WEIGHT, WEIGHT_BITS } from '../sparse-rows';
import { Acronyms } from './acronyms';
import { SPELLED_OUT, USE_SHIFT, WRITTEN_IN_LOWER_CASE } from './name-dictionary';
import { Respellings } from './respellings';
import { SIGHTINGS } from './sightings';

const [ALL, IN_LOWER_CASE, IN_PROSE, COUNTS_PER_NAME] = [0, 1, 2, 3];

/** Sums the sightings of each name over the case, so that a fragment's can be taken back. */
export class NameCensus {
  readonly acronyms = new Acronyms();
  readonly respellings = new Respellings();
  private readonly counts = new IntList();
  private states = new Uint8Array(0);

  /** Starts the next version, and returns its states by name. `count` keeps them true. */
  open(nameCount: number): Uint8Array {
    const states = new Uint8Array(nameCount);
    states.set(this.states);
    this.counts.padTo(nameCount * COUNTS_PER_NAME);
    return (this.states = states);
  }

  transfer(state: Transfer): void {
    this.acronyms.transfer(state);
    this.respellings.transfer(state);
    state.list(this.counts);
    this.states = new Uint8Array(this.counts.length / COUNTS_PER_NAME).map((_, name) => this.stateOf(name));
  }

  /** Adds a fragment's sightings, or with a `gain` of -1 takes them back. */
  count(row: Int32Array, gain: number): void {
    const counts = this.counts.items;
    for (let at = 0; at < row.length; at++) {
      const [name, kind] = [row[at] >> WEIGHT_BITS, row[at] & MAX_WEIGHT];
      const own = name * COUNTS_PER_NAME;
      counts[own + ALL] += gain;
      if (kind === SIGHTINGS.inLowerCase) counts[own + IN_LOWER_CASE] += gain;
      if (kind === SIGHTINGS.inProse || kind === SIGHTINGS.fullName) counts[own + IN_PROSE] += gain;
      if (kind === SIGHTINGS.acronym) this.acronyms.count(name, row[at - 1] >> WEIGHT_BITS, gain);
      if (kind === SIGHTINGS.respelled) this.respellings.count(name, gain);
      this.states[name] = this.stateOf(name);
    }
  }

  private stateOf(name: number): number {
    const { items } = this.counts;
    const own = name * COUNTS_PER_NAME;
    return (
      (items[own + ALL] > 0 ? SPELLED_OUT : 0) |
      (items[own + IN_LOWER_CASE] > 0 ? WRITTEN_IN_LOWER_CASE : 0) |
      ((32 - Math.clz32(items[own + IN_PROSE])) << USE_SHIFT)
    );
  }
}
