import type { MatchMode } from '@trails/contracts';
import type { Steps } from '../building/steps';
import type { Corpus } from '../corpus';
import { CONTEXT, HEADING, ZONES } from '../segment/segment';
import { isEverydayWord } from '../text/english';
import {
  followsAtSign,
  GAP_JOINED,
  GAP_SENTENCE,
  GAP_SPACE,
  gapBefore,
  hasCapital,
  wordOf,
} from '../text/tokens';
import { type Branch, plantValues, type ValueTree } from './value-tree';

/** By value, for those that were found: each way in which the evidence writes it, with the fragments that do. */
export type Matches = Map<number, Map<string, number[]>>;

/** In a whole value, of which a middle name that it lacks is one. */
const MOST_EDITS = 2;
const TOKENS_PER_STEP = 4096;

/** Finds many values in some fragments, in one pass over their tokens. Undefined past `mostHits`. */
export function* crossMatch(
  corpus: Corpus,
  fragments: Iterable<number>,
  { values, mode, mostHits }: { values: readonly string[]; mode: MatchMode; mostHits: number },
): Steps<Matches | undefined> {
  const matcher = new Matcher(corpus, yield* plantValues(corpus, values, mode), mode);
  const matches: Matches = new Map();
  let [hitCount, work] = [0, 0];
  for (const fragment of fragments) {
    for (const [value, forms] of matcher.formsIn(fragment)) {
      const byForm = matches.get(value) ?? new Map<string, number[]>();
      matches.set(value, byForm);
      for (const form of forms) if (!byForm.get(form)?.push(fragment)) byForm.set(form, [fragment]);
      hitCount += forms.size;
      work += 64;
    }
    if (hitCount > mostHits) return undefined;
    work += corpus.zoneStart(fragment, ZONES) - corpus.zoneStart(fragment, HEADING);
    if (work < TOKENS_PER_STEP) continue;
    work = 0;
    yield;
  }
  return matches;
}

class Matcher {
  private readonly found = new Map<number, Set<string>>();
  private fragment = 0;
  private end = 0;

  constructor(
    private readonly corpus: Corpus,
    private readonly tree: ValueTree,
    private readonly mode: MatchMode,
  ) {}

  /** Good until the next call. */
  formsIn(fragment: number): Map<number, Set<string>> {
    const { corpus, tree, found } = this;
    if (found.size > 0) found.clear();
    this.fragment = fragment;
    this.end = corpus.zoneStart(fragment, ZONES);
    for (let at = corpus.zoneStart(fragment, HEADING); at < this.end; at++)
      if (tree.readings[wordOf(corpus.tokens[at])]) this.follow(tree.root, at, at, 0);
    // A surname alone says nothing new beside a whole name.
    for (const forms of this.mode === 'surname' ? found.values() : [])
      for (const form of forms) if (forms.size > 1 && !form.includes(' ')) forms.delete(form);
    return found;
  }

  private follow(branch: Branch, start: number, at: number, edits: number): void {
    const token = this.corpus.tokens[at];
    if (!branch.next || at >= this.end || (at > start && gapBefore(token) === GAP_SENTENCE)) return;
    for (const [word, distance] of this.tree.readings[wordOf(token)] ?? []) {
      const next = branch.next.get(word);
      if (!next || edits + distance > MOST_EDITS || (distance > 0 && this.isPlainWord(at))) continue;
      for (const { value, isInverted } of next.ends ?? [])
        if (!isInverted || !(this.continuesName(start) || this.continuesName(at + 1)))
          this.note(value, start, at + 1);
      this.follow(next, start, at + 1, edits + distance);
    }
    const mayBeMiddleName = this.mode === 'near' && at === start + 1 && edits < MOST_EDITS;
    if (mayBeMiddleName && this.continuesName(at) && this.continuesName(at + 1))
      this.follow(branch, start, at + 1, edits + 1);
  }

  private note(value: number, start: number, end: number): void {
    const { corpus, fragment, found } = this;
    if (this.mode === 'surname') {
      const isInAddress = gapBefore(corpus.tokens[start]) === GAP_JOINED && followsAtSign(corpus.tokens[end]);
      if (!hasCapital(corpus.tokens[start]) && !isInAddress) return;
      // It is a given name here, or a part of a firm's.
      if (
        this.continuesName(end) &&
        gapBefore(corpus.tokens[end]) === GAP_SPACE &&
        !this.continuesName(start)
      )
        return;
      while (this.continuesName(start) && gapBefore(corpus.tokens[start]) === GAP_JOINED && end - start < 2)
        start--;
      if (isInAddress ? end - start < 2 : this.continuesName(start) && !this.opensSentence(start - 1))
        start--;
    } else if (found.has(value) && start >= corpus.zoneStart(fragment, CONTEXT)) return;
    found.set(value, (found.get(value) ?? new Set<string>()).add(corpus.spell(fragment, start, end)));
  }

  /** Whether this token and the one before it are words of one name. */
  private continuesName(at: number): boolean {
    const { corpus } = this;
    const isNamePart = (token: number): boolean => hasCapital(token) && !corpus.isStopWord(token);
    const token = corpus.tokens[at];
    return (
      at < this.end && gapBefore(token) <= GAP_SPACE && isNamePart(token) && isNamePart(corpus.tokens[at - 1])
    );
  }

  /** With a capital only for that reason. */
  private opensSentence(at: number): boolean {
    const { corpus, fragment } = this;
    const isInText = at >= corpus.bodyStart(fragment) && gapBefore(corpus.tokens[at]) === GAP_SENTENCE;
    return isInText && isEverydayWord(corpus.words[wordOf(corpus.tokens[at])]);
  }

  private isPlainWord(at: number): boolean {
    const token = this.corpus.tokens[at];
    return !hasCapital(token) && isEverydayWord(this.corpus.words[wordOf(token)]);
  }
}
