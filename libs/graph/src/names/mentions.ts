import type { Corpus } from '../corpus';
import { HEADING, PROSE, SOURCE } from '../segment/segment';
import { MAX_WEIGHT, WEIGHT_BITS, type SparseRows } from '../sparse-rows';
import { Tally } from '../tally';
import { followsAtSign, wordOf } from '../text/tokens';
import { NO_NAME, type MatchVisitor } from './name-dictionary';
import type { LearnedNames } from './name-learner';
import { isSubject, ROLES } from './roles';
import { ShortForms } from './short-forms';

/** The names of one fragment at a time, on scratch arrays that serve version after version. */
export class FragmentNames implements MatchVisitor {
  roles = new Tally(0);
  /** By name, the token at which the fragment's text first has it. */
  positions = new Int32Array(0);
  /** By name, its role as a piece of a longer name in this fragment, or 0. */
  private pieceRoles = new Uint8Array(0);
  private corpus!: Corpus;
  private learned!: LearnedNames;
  private sightings!: SparseRows;
  private shortForms!: ShortForms;
  private fragment = 0;
  private readonly sources = new Set<number>();
  private readonly outer = { name: 0, start: 0, end: 0 };

  open(corpus: Corpus, learned: LearnedNames, sightings: SparseRows): void {
    this.corpus = corpus;
    this.learned = learned;
    this.sightings = sightings;
    this.shortForms = new ShortForms(corpus, learned.dictionary, sightings);
    this.roles = this.roles.withRoomFor(learned.dictionary.count);
    if (this.positions.length === this.roles.amounts.length) return;
    this.positions = new Int32Array(this.roles.amounts.length);
    this.pieceRoles = new Uint8Array(this.roles.amounts.length);
  }

  read(fragment: number): void {
    const { corpus } = this;
    const { dictionary } = this.learned;
    const { starts, ends, cells } = this.sightings;
    const start = corpus.zoneStart(fragment, HEADING);
    this.roles.clear();
    this.fragment = fragment;
    if (this.sources.size > 0) this.sources.clear();
    for (let at = starts[fragment]; at < ends[fragment]; at++) {
      const role = cells[at] & MAX_WEIGHT;
      if (role < ROLES.source) continue;
      const name = dictionary.meaningOf(cells[at] >> WEIGHT_BITS);
      if (role === ROLES.source) this.sources.add(name);
      this.note(name, role, role === ROLES.source ? corpus.zoneStart(fragment, SOURCE) : start);
    }
    dictionary.match(corpus.tokens, start, corpus.bodyEnd(fragment), this);
    const [source, end] = [corpus.zoneStart(fragment, SOURCE), corpus.zoneStart(fragment, SOURCE + 1)];
    if (source < end && this.sources.size === 0) dictionary.match(corpus.tokens, source, end, this.sender);
  }

  /** Each passage of a message holds its sender's full name, also where its text does not. */
  private readonly sender: MatchVisitor = {
    whole: (name, start, end) => {
      const isFullName = end - start > 1 && !followsAtSign(this.corpus.tokens[start]);
      if (isFullName && this.roles.amounts[name] === 0) this.note(name, ROLES.source, start);
    },
    part: () => undefined,
  };

  whole(name: number, start: number, end: number): void {
    const { corpus, fragment, outer } = this;
    this.note(name, ROLES.mention, start);
    outer.name = name;
    outer.start = start;
    outer.end = end;
    if (end - start > 1 || corpus.fragments.shapes[fragment] !== PROSE) return;
    const full = this.shortForms.fullNameOf(fragment, wordOf(corpus.tokens[start]));
    if (full === NO_NAME) return;
    this.note(this.learned.dictionary.meaningOf(full), ROLES.mention, start);
    this.pieceRoles[name] ||= ROLES.part;
  }

  part(name: number, start: number, end: number): void {
    const { outer } = this;
    if (this.sources.has(outer.name)) return;
    this.note(name, ROLES.part, start);
    if (end - start > 1) return;
    const surname = isSubject(this.roles.amounts[outer.name]) ? ROLES.subjectSurname : ROLES.surname;
    const isSurname = end === outer.end && this.learned.spans.endsInSurname(outer.start, end);
    const role = isSurname ? surname : start === outer.start ? ROLES.part : 0;
    this.pieceRoles[name] = Math.max(this.pieceRoles[name], role);
  }

  /** "Vann" alone, in a fragment that names Isia Vann, is that person again and not a name of its own. */
  roleOf(name: number): number {
    if (this.sources.has(name)) return ROLES.source;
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
