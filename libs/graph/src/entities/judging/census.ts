import type { EntityType } from '@trails/contracts';
import { upgradeNameKey } from '../../names/name-key';
import { keyOf } from '../keys';
import { CUE, declaredIn } from '../reading/cues';

const LONGEST_ACRONYM = 5;

/** All that a case says of one spelling, whatever its letter case and accents. */
export class Name {
  /** Sightings, and those of them that can show a new name. */
  count = 0;
  firm = 0;
  /** Firm sightings by their cues. `inside` is of those within a sentence. */
  inside = 0;
  person = 0;
  organisation = 0;
  place = 0;
  agent = 0;
  definite = 0;
  counted = 0;
  field = 0;
  outlet = 0;
  declared: EntityType | undefined;
  /** Set once it is judged to be a name. */
  type: EntityType | undefined;
  /** Where it is no name itself, the names that stand in it. */
  parts: readonly Name[] | undefined;
  /** Leads to the name that stands for all spellings of its entity. */
  same: Name | undefined;
  /** Set on the namesake that an analyst has split off, with the name that it was split from. */
  namesake: { of: Name; qualifier: string } | undefined;
  private merit = -1;

  constructor(
    readonly key: string,
    public spelling: string,
  ) {}

  get words(): string[] {
    return this.spelling.split(' ');
  }

  get root(): Name {
    let root = this.same ?? this;
    while (root.same) root = root.same;
    if (this.same) this.same = root;
    return root;
  }

  /** Keeps the most used spelling, with capitals and not all in capitals if any has that. */
  offer(spelling: string, uses: number): void {
    const grade =
      spelling === spelling.toLowerCase()
        ? 0
        : spelling.length > LONGEST_ACRONYM && spelling === spelling.toUpperCase()
          ? 1
          : 2;
    const merit = (spelling.includes('@') ? 0 : grade * 2 ** 30) + uses;
    if (merit > this.merit) [this.spelling, this.merit] = [spelling, merit];
  }

  /** Takes the sightings of a longer run that ends in this name. */
  absorb(run: Name): void {
    for (const tally of ['count', 'firm', 'person', 'organisation', 'agent'] as const)
      this[tally] += run[tally];
    this.inside += run.firm;
  }

  note(cues: number): void {
    this.count++;
    if (cues & CUE.weak) return;
    this.firm++;
    if (!(cues & CUE.opens)) this.inside++;
    if (cues & CUE.person) this.person++;
    if (cues & CUE.organisation) this.organisation++;
    if (cues & CUE.place) this.place++;
    if (cues & CUE.agent) this.agent++;
    if (cues & CUE.definite) this.definite++;
    if (cues & CUE.counted) this.counted++;
    if (cues & CUE.field) this.field++;
    if (cues & CUE.outlet) this.outlet++;
    this.declared ??= declaredIn(cues);
  }
}

/** The names of a case, in the order in which they were counted. */
export class Census {
  readonly byKey = new Map<string, Name>();
  private readonly bySpelling = new Map<string, Name>();

  find(spelling: string): Name | undefined {
    return this.bySpelling.get(spelling) ?? this.byKey.get(keyOf(spelling));
  }

  /** For a key that an analyst's edit holds, and that no text has with a capital. */
  addKey(key: string): Name {
    const name = this.byKey.get(key) ?? this.byKey.get(upgradeNameKey(key)) ?? new Name(key, key);
    this.byKey.set(name.key, name);
    return name;
  }

  add(spelling: string): Name {
    let name = this.bySpelling.get(spelling);
    if (name) return name;
    const key = keyOf(spelling);
    name = this.byKey.get(key) ?? new Name(key, spelling);
    this.byKey.set(key, name);
    this.bySpelling.set(spelling, name);
    return name;
  }
}

/** Makes one entity of the two, shown as `shown` is. */
export function unite(shown: Name, other: Name): void {
  if (shown.root !== other.root) other.root.same = shown.root;
}
