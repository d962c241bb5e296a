import type { Corpus } from '../corpus';
import { ONE, times } from '../fixed-point';
import type { FragmentTable } from '../fragment-table';
import { positionOfName, type NameIndex } from '../names/index-names';
import { isSurname, ROLES } from '../names/roles';
import type { Postings } from '../search/postings';
import { HEADING, PROSE, ROW } from '../segment/segment';
import { columnsOf, MAX_WEIGHT, rowLength, WEIGHT_BITS } from '../sparse-rows';
import { Tally } from '../tally';
import { looksLikeIdentifier } from '../text/codes';
import { isDictionaryWord } from '../text/english';
import { looksLikeYear, wordAt } from '../text/figures';
import { isCaseless, wordOf } from '../text/tokens';
import { ADJACENT, NO_KEY, SHARED_DATE, SHARED_NAME, SHARED_SURNAME, SHARED_TERM, type Edge } from './edge';
import { fading, LINK_WEIGHTS, nameReach, nameStrength, termStrength } from './link-strength';
import { SharedDates } from './shared-dates';

const TYPES = [SHARED_NAME, SHARED_SURNAME, SHARED_TERM, SHARED_DATE, ADJACENT];
const [BY_NAME, BY_SURNAME, BY_TERM, BY_DATE, BY_POSITION] = TYPES.keys();
const TYPE_BITS = 3;
/** 50,000, 134.8, 2700MW or 214 million. */
const ORDINARY_FIGURE = /^(?:\d{1,2}0+|\d{3}0{6,}|(?=.{5}$)\d+\.\d+|\d+0[a-z]{1,3})$/;
const TERMS_PER_LENGTH = 128;
const IDENTIFIER = 1;
const YEAR = 2;
const WORD = 3;
/** Too short or too round a figure to identify anything. */
const FIGURE = 4;
/** Each term costs a look into the text of both ends, so both bound the work for a very long record. */
const MAX_TOKENS_READ = 4000;
const MAX_TERMS_FOLLOWED = 64;

/** Derives a fragment's strongest links from the postings. The work is bounded whatever the case's size. */
export class LinkFinder {
  private readonly fragments: FragmentTable;
  /** By term, once it has been looked at: `IDENTIFIER`, `YEAR`, `WORD` or `FIGURE`. */
  private readonly termKinds: Uint8Array;
  private readonly dates: SharedDates;
  private readonly strengths: Tally;
  /** For each fragment in the tally, the key and the type of its strongest link. */
  private readonly causes: Int32Array;

  constructor(
    private readonly corpus: Corpus,
    private readonly terms: Postings,
    private readonly names: NameIndex,
  ) {
    this.fragments = corpus.fragments;
    this.termKinds = new Uint8Array(terms.keyCount);
    this.dates = new SharedDates(corpus, terms);
    this.strengths = new Tally(this.fragments.count);
    this.causes = new Int32Array(this.fragments.count);
  }

  from(fragment: number): Edge[] {
    const { starts, ends: rowEnds } = this.names.postings.byFragment;
    for (let cell = starts[fragment]; cell < rowEnds[fragment]; cell++) this.offerName(fragment, cell);
    this.offerRareTerms(fragment);
    this.offerAdjacent(fragment, fragment - 1);
    this.offerAdjacent(fragment, fragment + 1);
    const ends = this.strengths.largest(LINK_WEIGHTS.perFragment, (to) => to !== fragment);
    const edges = ends.map((to) => this.edgeTo(fragment, to));
    this.strengths.clear();
    return edges.sort((left, right) => right.strength - left.strength);
  }

  /** Lists of postings that hold every fragment with a link to this one, and others. Links run one way. */
  *mayLinkTo(fragment: number): Generator<Int32Array> {
    const { names, terms, fragments } = this;
    const { hubFrequency, caselessTermFrequency, dateFrequency } = LINK_WEIGHTS;
    for (const near of [fragment - 1, fragment + 1]) {
      if (fragments.shareDocumentAs(PROSE, fragment, near)) yield Int32Array.of(near << WEIGHT_BITS);
    }
    for (const name of columnsOf(names.postings.byFragment, fragment)) {
      const { holders, frequency } = names.linkable(name, hubFrequency);
      const isReached = (cell: number): boolean =>
        cell >> WEIGHT_BITS === fragment && !isLostInHub(frequency, cell & MAX_WEIGHT);
      if (holders.some(isReached)) yield names.postings.holders(name);
    }
    for (const term of columnsOf(terms.byFragment, fragment)) {
      const kind = this.kindOf(term);
      const isDated = kind === YEAR && this.dates.isShared(fragment, term, dateFrequency);
      const limit = kind === IDENTIFIER ? hubFrequency : caselessTermFrequency;
      if (isDated || terms.frequency(term) <= limit) yield terms.holders(term);
    }
  }

  private kindOf(term: number): number {
    return (this.termKinds[term] ||= kindOfTerm(this.corpus.terms[term]));
  }

  private edgeTo(from: number, to: number): Edge {
    const type = this.causes[to] & ((1 << TYPE_BITS) - 1);
    const key = this.causes[to] >> TYPE_BITS;
    // A long fragment shares something with almost any other.
    const lengths = 1 + Math.floor(rowLength(this.terms.byFragment, to) / TERMS_PER_LENGTH);
    const isNamed = type === BY_NAME || type === BY_SURNAME;
    return {
      to,
      type: TYPES[type],
      strength: times(this.strengths.amounts[to], fading(lengths, LINK_WEIGHTS.lengthFade)),
      key,
      fromToken: isNamed ? positionOfName(this.names, key, from) : NO_KEY,
    };
  }

  /** The strongest cause makes the link; each other one closes a little of the gap to full strength. */
  private offer(to: number, strength: number, type: number, key: number): void {
    const known = this.strengths.amounts[to];
    if (strength > known) this.causes[to] = (key << TYPE_BITS) | type;
    const stronger = Math.max(known, strength);
    const extra = times(times(ONE - stronger, Math.min(known, strength)), LINK_WEIGHTS.corroboration);
    this.strengths.add(to, stronger + extra - known);
  }

  private offerName(fragment: number, cell: number): void {
    const { postings } = this.names;
    const { byFragment } = postings;
    const { hubFrequency, sameTable } = LINK_WEIGHTS;
    const name = byFragment.cells[cell] >> WEIGHT_BITS;
    const ownRole = byFragment.cells[cell] & MAX_WEIGHT;
    if (postings.frequency(name) < 2 || ownRole === ROLES.source) return;
    const { holders, frequency } = this.names.linkable(name, hubFrequency);
    if (frequency < 2) return;
    const reach = nameReach(this.names, name, ownRole, cell - byFragment.starts[fragment], frequency);
    for (let at = 0; at < holders.length; at++) {
      const to = holders[at] >> WEIGHT_BITS;
      const role = holders[at] & MAX_WEIGHT;
      if (isLostInHub(frequency, role)) break;
      // Passages under one heading repeat it. That is no second source naming the same thing.
      const isSameHeading = ownRole >= ROLES.opening && role === ownRole;
      if (isSameHeading && this.fragments.shareDocumentAs(PROSE, fragment, to)) continue;
      const share = this.fragments.shareDocumentAs(ROW, fragment, to) ? sameTable : ONE;
      const type = isSurname(ownRole) || isSurname(role) ? BY_SURNAME : BY_NAME;
      this.offer(to, times(nameStrength(reach, ownRole, role), share), type, name);
    }
  }

  /** Catches ids, amounts and unusual words, and carries text that has no capitals to mark its names. */
  private offerRareTerms(fragment: number): void {
    const { corpus, terms } = this;
    const { byFragment } = terms;
    const { rareTermFrequency, caselessTermFrequency, hubFrequency } = LINK_WEIGHTS;
    const hasNoCapitals = isCaseless(corpus.tokens, corpus.bodyStart(fragment), corpus.bodyEnd(fragment));
    const wordLimit = hasNoCapitals ? caselessTermFrequency : rareTermFrequency;
    const leastStrength = this.strengths.size > 1 && !hasNoCapitals ? LINK_WEIGHTS.leastTermBesideNames : 0;
    const ofSplitNames = this.termsOfSplitNames(fragment);
    let followed = 0;
    for (
      let at = byFragment.starts[fragment];
      at < byFragment.ends[fragment] && followed < MAX_TERMS_FOLLOWED;
      at++
    ) {
      const term = byFragment.cells[at] >> WEIGHT_BITS;
      const frequency = terms.frequency(term);
      if (frequency < 2) continue;
      const kind = this.kindOf(term);
      if (kind === YEAR) this.offerDates(fragment, term);
      if (kind === YEAR || kind === FIGURE) continue;
      if (frequency > (kind === IDENTIFIER ? hubFrequency : wordLimit) || ofSplitNames.includes(term))
        continue;
      const strength = termStrength(frequency, terms.rarity(term), kind === IDENTIFIER);
      if (strength < leastStrength) continue;
      const own = this.wordInText(fragment, term);
      if (kind === WORD && (own === undefined || isDictionaryWord(own))) continue;
      followed++;
      for (const cell of terms.holders(term)) {
        const to = cell >> WEIGHT_BITS;
        // One end may have an identifier only as a variant: `KV 4410` beside `KV-4410`.
        if ((kind === IDENTIFIER && own !== undefined) || this.wordInText(to, term) !== undefined)
          this.offer(to, strength, BY_TERM, term);
      }
    }
  }

  /** The term's first word in the fragment's heading or text. Recipients and names of columns link nothing. */
  private wordInText(fragment: number, term: number): string | undefined {
    const { corpus } = this;
    const { tokens, termOfWord } = corpus;
    const start = corpus.zoneStart(fragment, HEADING);
    for (let at = start, end = Math.min(corpus.bodyEnd(fragment), start + MAX_TOKENS_READ); at < end; at++) {
      if (termOfWord[wordOf(tokens[at])] === term) return wordAt(corpus, at);
    }
    return undefined;
  }

  private offerDates(fragment: number, yearTerm: number): void {
    const { date, dateFrequency, mentionFade, sameTable } = LINK_WEIGHTS;
    for (const day of this.dates.datesIn(fragment, yearTerm)) {
      const holders = this.dates.holdersOf(day, yearTerm, dateFrequency);
      if (holders.length < 2) continue;
      const strength = times(date, fading(holders.length - 1, mentionFade));
      for (const to of holders) {
        const share = this.fragments.shareDocumentAs(ROW, fragment, to) ? sameTable : ONE;
        this.offer(to, times(strength, share), BY_DATE, day);
      }
    }
  }

  /** An analyst has said that such a name means two things, so its words must not link them again. */
  private termsOfSplitNames(fragment: number): number[] {
    const { dictionary, postings, splitNames } = this.names;
    if (splitNames.length === 0) return [];
    return columnsOf(postings.byFragment, fragment)
      .filter((name) => splitNames.includes(name))
      .flatMap((name) =>
        Array.from(dictionary.tokensOf(name), (token) => this.corpus.termOfWord[wordOf(token)]),
      );
  }

  /** Running text only: neighbouring rows and records have nothing to do with each other. */
  private offerAdjacent(fragment: number, neighbour: number): void {
    if (!this.fragments.shareDocumentAs(PROSE, fragment, neighbour)) return;
    this.offer(neighbour, LINK_WEIGHTS.adjacent, BY_POSITION, NO_KEY);
  }
}

/** A hub links only to the fragments that are about it. */
function isLostInHub(frequency: number, role: number): boolean {
  return frequency > LINK_WEIGHTS.hubFrequency && role <= ROLES.source;
}

function kindOfTerm(term: string): number {
  if (looksLikeYear(term)) return YEAR;
  if (looksLikeIdentifier(term)) return ORDINARY_FIGURE.test(term) ? FIGURE : IDENTIFIER;
  return /^\d|^[a-z]$/.test(term) ? FIGURE : WORD;
}
