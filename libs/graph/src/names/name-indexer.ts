import { PostingsWriter } from '../building/postings-writer';
import { RowStore } from '../building/row-store';
import { inSteps, type Steps } from '../building/steps';
import type { Transfer } from '../building/transfer';
import { MAX_WEIGHT, WEIGHT_BITS } from '../sparse-rows';
import { wordOf } from '../text/tokens';
import { Identities, type Splits } from './identities';
import { NameIndex } from './index-names';
import { FragmentNames } from './mentions';
import { NO_NAME } from './name-dictionary';
import { NameLearner, type LearnedNames, type Update } from './name-learner';
import { isSubject, ROLES } from './roles';

const TOKENS_PER_MENTION = 4;

/** Learns every name in one pass, then finds each of them everywhere in a second. */
export class NameIndexer {
  private readonly learner = new NameLearner();
  private readonly identities = new Identities(this.learner.trie);
  private readonly mentions = new PostingsWriter();
  private readonly positions = new RowStore();
  private readonly found = new FragmentNames();
  private splits: Splits = new Map();
  private families: Int32Array = new Int32Array(0);
  private subjects: Int32Array = new Int32Array(0);

  get isWorn(): boolean {
    return this.mentions.rows.isMostlyUnused;
  }

  *update(update: Update): Steps<NameIndex> {
    const { change, corpus, edits, stale } = update;
    const learned = yield* this.learner.update(update);
    const { dictionary } = learned;
    for (const fragment of this.splits.keys()) stale.mark(change.follow(fragment));
    this.splits = this.identities.apply(corpus, dictionary, edits);
    for (const fragment of this.splits.keys()) stale.mark(fragment);
    markChangedAliases(update, learned);

    const cellCount = change.keepsAny ? 0 : Math.ceil(corpus.tokenCount / TOKENS_PER_MENTION);
    this.mentions.open(change, cellCount);
    this.positions.open(change, cellCount);
    this.families = change.carry(this.families);
    this.subjects = change.carry(this.subjects);
    this.found.open(corpus, learned, this.learner.sightings);
    yield* inSteps(stale.list(), (fragment) => this.findMentions(fragment, learned));
    return new NameIndex(corpus, dictionary, this.mentions.close(dictionary.count), {
      positions: this.positions.snapshot(),
      splitNames: Int32Array.from(new Set([...this.splits.values()].flatMap((pairs) => [...pairs].flat()))),
      families: this.families,
      subjects: this.subjects,
    });
  }

  transfer(state: Transfer): void {
    for (const part of [this.learner, this.identities, this.mentions, this.positions]) part.transfer(state);
    this.families = state.integers(this.families);
    this.subjects = state.integers(this.subjects);
  }

  /** Lists the fragment's names, each once, with the role that it has there. */
  private findMentions(fragment: number, learned: LearnedNames): void {
    const { found, mentions, positions } = this;
    const namesakes = this.splits.get(fragment);
    found.read(fragment);
    for (let at = 0; at < found.roles.size; at++) {
      const name = found.roles.keys[at];
      if (namesakes && isPieceOfAny(learned, name, found.roleOf(name), [...namesakes.keys()])) continue;
      mentions.rows.push(((namesakes?.get(name) ?? name) << WEIGHT_BITS) | found.roleOf(name));
      positions.push(found.positions[name]);
    }
    mentions.replace(fragment);
    positions.replace(fragment);
    this.findSubject(fragment, learned);
  }

  private findSubject(fragment: number, { dictionary, spans }: LearnedNames): void {
    const { starts, ends, cells } = this.mentions.rows;
    this.families[fragment] = this.subjects[fragment] = NO_NAME;
    for (let at = starts[fragment]; at < ends[fragment]; at++) {
      const [name, role] = [cells[at] >> WEIGHT_BITS, cells[at] & MAX_WEIGHT];
      if (role < ROLES.subjectSurname) continue;
      if (!dictionary.tokensOf(name).every((token) => spans.isProper(token))) continue;
      this.families[fragment] = name;
      if (isSubject(role)) this.subjects[fragment] = name;
    }
  }
}

/** Where a name means somebody else, "Ines" must not link the two again. They still share a surname. */
function isPieceOfAny({ dictionary }: LearnedNames, name: number, role: number, wholes: number[]): boolean {
  const holds = (whole: number): boolean =>
    ` ${dictionary.keyOf(whole)} `.includes(` ${dictionary.keyOf(name)} `);
  return role === ROLES.part && !wholes.includes(name) && wholes.some(holds);
}

/** A fragment holds a name with aliases without spelling it out, so its words would not find that fragment. */
function markChangedAliases({ stale, last }: Update, { dictionary, reclassed }: LearnedNames): void {
  const before = last?.names.dictionary;
  if (!before) return;
  for (const [one, other] of [
    [before, dictionary],
    [dictionary, before],
  ]) {
    for (const [name, group] of one.groups) {
      const counterpart = other.groups.get(name);
      const isSame =
        counterpart?.length === group.length && group.every((each, at) => each === counterpart[at]);
      if (isSame && !dictionary.tokensOf(name).some((token) => reclassed.has(wordOf(token)))) continue;
      for (const each of group) stale.markHoldersOf(before.meaningOf(each));
    }
  }
}
