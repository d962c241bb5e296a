import type { Corpus } from '../corpus';
import { IntList } from '../int-list';
import { BODY, CONTEXT, HEADING } from '../segment/segment';
import { MAX_WEIGHT, WEIGHT_BITS, type SparseRows } from '../sparse-rows';
import { Tally } from '../tally';
import type { Splits } from './identities';
import type { NameDictionary } from './name-dictionary';
import { isSubject, ROLES } from './roles';

export interface Mentions extends SparseRows {
  /** Beside each cell, the token at which the fragment's text first has the name. */
  positions: Int32Array;
}

const MAX_PERSON_WORDS = 4;

/** Lists each fragment's names, each once, with the role that it has there. */
export function findMentions(
  corpus: Corpus,
  dictionary: NameDictionary,
  subjects: SparseRows,
  splits: Splits,
): Mentions {
  const starts = new Int32Array(corpus.fragments.count + 1);
  const cells = new IntList(corpus.tokens.length >> 2);
  const positions = new IntList(corpus.tokens.length >> 2);
  const found = new FragmentNames(dictionary.count);
  for (let fragment = 0; fragment < corpus.fragments.count; fragment++) {
    const start = corpus.zoneStart(fragment, HEADING);
    found.begin(corpus.zoneStart(fragment, BODY));
    for (let at = subjects.starts[fragment]; at < subjects.starts[fragment + 1]; at++) {
      found.note(
        dictionary.meaningOf(subjects.cells[at] >> WEIGHT_BITS),
        subjects.cells[at] & MAX_WEIGHT,
        start,
      );
    }
    dictionary.match(corpus.tokens, start, corpus.zoneStart(fragment, CONTEXT), found);
    const namesakes = splits.get(fragment);
    for (let at = 0; at < found.roles.size; at++) {
      const name = found.roles.keys[at];
      cells.push(((namesakes?.get(name) ?? name) << WEIGHT_BITS) | found.roleOf(name));
      positions.push(found.positions[name]);
    }
    starts[fragment + 1] = cells.length;
  }
  return { starts, cells: cells.toArray(), positions: positions.toArray() };
}

class FragmentNames {
  readonly roles: Tally;
  readonly positions: Int32Array;
  /** By name, its role as the end of a longer name in this fragment, or 0. */
  private readonly surnameRoles: Uint8Array;
  private bodyStart = 0;
  private outer = { name: 0, start: 0, end: 0 };

  constructor(nameCount: number) {
    this.roles = new Tally(nameCount);
    this.positions = new Int32Array(nameCount);
    this.surnameRoles = new Uint8Array(nameCount);
  }

  begin(bodyStart: number): void {
    this.roles.clear();
    this.bodyStart = bodyStart;
  }

  note(name: number, role: number, position: number): void {
    const isNew = this.roles.amounts[name] === 0;
    if (isNew) this.surnameRoles[name] = 0;
    if (isNew || this.positions[name] < this.bodyStart) this.positions[name] = position;
    this.roles.add(name, role - this.roles.amounts[name]);
  }

  whole(name: number, start: number, end: number): void {
    this.note(name, ROLES.mention, start);
    this.outer.name = name;
    this.outer.start = start;
    this.outer.end = end;
  }

  part(name: number, start: number, end: number): void {
    this.note(name, ROLES.part, start);
    const { outer } = this;
    if (end !== outer.end || end - start > 1 || outer.end - outer.start > MAX_PERSON_WORDS) return;
    const role = isSubject(this.roles.amounts[outer.name]) ? ROLES.subjectSurname : ROLES.surname;
    this.surnameRoles[name] = Math.max(this.surnameRoles[name], role);
  }

  /** "Vann" alone, in a fragment that names Isia Vann, is that person again and not a name of its own. */
  roleOf(name: number): number {
    const role = this.roles.amounts[name];
    return role > ROLES.early ? role : this.surnameRoles[name] || role;
  }
}
