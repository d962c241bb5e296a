import type { Corpus } from '../corpus';
import { IntList } from '../int-list';
import { HEADING, PROSE, SOURCE } from '../segment/segment';
import { MAX_WEIGHT, packedRows, WEIGHT_BITS, type SparseRows } from '../sparse-rows';
import { Tally } from '../tally';
import type { Splits } from './identities';
import { NO_NAME, type MatchVisitor, type NameDictionary } from './name-dictionary';
import type { NameSpans } from './name-spans';
import { isSubject, ROLES } from './roles';
import type { ShortForms } from './short-forms';

export interface Mentions extends SparseRows {
  /** Beside each cell, the token at which the fragment's text first has the name. */
  positions: Int32Array;
}

/** What the first pass over the corpus learned. */
export interface LearnedNames {
  dictionary: NameDictionary;
  /** By fragment: what it is about, and its source. */
  subjects: SparseRows;
  shortForms: ShortForms;
  spans: NameSpans;
}

/** Lists each fragment's names, each once, with the role that it has there. */
export function findMentions(corpus: Corpus, learned: LearnedNames, splits: Splits): Mentions {
  const starts = new Int32Array(corpus.fragments.count + 1);
  const cells = new IntList(corpus.tokens.length >> 2);
  const positions = new IntList(corpus.tokens.length >> 2);
  const found = new FragmentNames(corpus, learned);
  for (let fragment = 0; fragment < corpus.fragments.count; fragment++) {
    found.read(fragment);
    const namesakes = splits.get(fragment);
    for (let at = 0; at < found.roles.size; at++) {
      const name = found.roles.keys[at];
      cells.push(((namesakes?.get(name) ?? name) << WEIGHT_BITS) | found.roleOf(name));
      positions.push(found.positions[name]);
    }
    starts[fragment + 1] = cells.length;
  }
  return { ...packedRows(starts, cells.toArray()), positions: positions.toArray() };
}

/** The names of one fragment at a time. */
class FragmentNames implements MatchVisitor {
  readonly roles: Tally;
  readonly positions: Int32Array;
  /** By name, its role as a piece of a longer name in this fragment, or 0. */
  private readonly pieceRoles: Uint8Array;
  private fragment = 0;
  private source = NO_NAME;
  private readonly outer = { name: 0, start: 0, end: 0 };

  constructor(
    private readonly corpus: Corpus,
    private readonly learned: LearnedNames,
  ) {
    this.roles = new Tally(learned.dictionary.count);
    this.positions = new Int32Array(learned.dictionary.count);
    this.pieceRoles = new Uint8Array(learned.dictionary.count);
  }

  read(fragment: number): void {
    const { corpus } = this;
    const { dictionary, subjects } = this.learned;
    const start = corpus.zoneStart(fragment, HEADING);
    this.roles.clear();
    this.fragment = fragment;
    this.source = NO_NAME;
    for (let at = subjects.starts[fragment]; at < subjects.starts[fragment + 1]; at++) {
      const [name, role] = [
        dictionary.meaningOf(subjects.cells[at] >> WEIGHT_BITS),
        subjects.cells[at] & MAX_WEIGHT,
      ];
      if (role === ROLES.source) this.source = name;
      this.note(name, role, role === ROLES.source ? corpus.zoneStart(fragment, SOURCE) : start);
    }
    dictionary.match(corpus.tokens, start, corpus.bodyEnd(fragment), this);
  }

  whole(name: number, start: number, end: number): void {
    const { corpus, fragment, outer } = this;
    this.note(name, ROLES.mention, start);
    outer.name = name;
    outer.start = start;
    outer.end = end;
    if (end - start > 1 || corpus.fragments.shapes[fragment] !== PROSE) return;
    const full = this.learned.shortForms.fullNameOf(fragment, name, corpus.tokens[start]);
    if (full === NO_NAME) return;
    this.note(this.learned.dictionary.meaningOf(full), ROLES.mention, start);
    this.pieceRoles[name] ||= ROLES.part;
  }

  part(name: number, start: number, end: number): void {
    const { outer } = this;
    if (outer.name === this.source) return;
    this.note(name, ROLES.part, start);
    if (end - start > 1) return;
    const surname = isSubject(this.roles.amounts[outer.name]) ? ROLES.subjectSurname : ROLES.surname;
    const isSurname = end === outer.end && this.learned.spans.endsInSurname(outer.start, end);
    const role = isSurname ? surname : start === outer.start ? ROLES.part : 0;
    this.pieceRoles[name] = Math.max(this.pieceRoles[name], role);
  }

  /** "Vann" alone, in a fragment that names Isia Vann, is that person again and not a name of its own. */
  roleOf(name: number): number {
    if (name === this.source) return ROLES.source;
    const role = this.roles.amounts[name];
    return role > ROLES.early ? role : this.pieceRoles[name] || role;
  }

  private note(name: number, role: number, position: number): void {
    const isNew = this.roles.amounts[name] === 0;
    if (isNew) this.pieceRoles[name] = 0;
    if (isNew || this.positions[name] < this.corpus.bodyStart(this.fragment)) this.positions[name] = position;
    this.roles.add(name, role - this.roles.amounts[name]);
  }
}
