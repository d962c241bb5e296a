import { ONE, ratio, times } from '../fixed-point';
import type { FragmentTable } from '../fragment-table';
import type { NameIndex } from '../names/index-names';
import { isSubject, isSurname, ROLES } from '../names/roles';
import type { Postings } from '../search/postings';
import { PROSE, ROW } from '../segment/segment';
import { MAX_WEIGHT, rowLength, WEIGHT_BITS } from '../sparse-rows';
import { Tally } from '../tally';
import { ADJACENT, NO_KEY, SHARED_NAME, SHARED_SURNAME, SHARED_TERM, type Edge } from './edge';
import { byRoleNumber, fading, LINK_WEIGHTS } from './link-strength';

const TYPES = [SHARED_NAME, SHARED_SURNAME, SHARED_TERM, ADJACENT];
const [BY_NAME, BY_SURNAME, BY_TERM, BY_POSITION] = TYPES.keys();
const FROM_SHARES = byRoleNumber(LINK_WEIGHTS.from);
const TO_SHARES = byRoleNumber(LINK_WEIGHTS.to);
/** A word is fully rare when about one fragment in 2^8 has it. */
const RARE_TERM_BITS = 8;
const TERMS_PER_LENGTH = 128;

/** Derives a fragment's strongest links from the postings. The work is bounded whatever the case's size. */
export class LinkFinder {
  private readonly strengths: Tally;
  /** For each fragment in the tally, the key and the type of its strongest link. */
  private readonly causes: Int32Array;

  constructor(
    private readonly fragments: FragmentTable,
    private readonly terms: Postings,
    private readonly names: NameIndex,
  ) {
    this.strengths = new Tally(fragments.count);
    this.causes = new Int32Array(fragments.count);
  }

  from(fragment: number): Edge[] {
    const { starts } = this.names.postings.byFragment;
    for (let cell = starts[fragment]; cell < starts[fragment + 1]; cell++) this.offerName(fragment, cell);
    this.offerRareTerms(fragment);
    this.offerAdjacent(fragment, fragment - 1);
    this.offerAdjacent(fragment, fragment + 1);
    const ends = this.strengths.largest(LINK_WEIGHTS.perFragment, (to) => to !== fragment);
    const edges = ends.map((to) => this.edgeTo(fragment, to));
    this.strengths.clear();
    return edges.sort((left, right) => right.strength - left.strength);
  }

  private edgeTo(from: number, to: number): Edge {
    const [type, key] = [this.causes[to] & 3, this.causes[to] >> 2];
    // A long fragment shares something with almost any other.
    const lengths = 1 + Math.floor(rowLength(this.terms.byFragment, to) / TERMS_PER_LENGTH);
    const isNamed = type === BY_NAME || type === BY_SURNAME;
    return {
      to,
      type: TYPES[type],
      strength: times(this.strengths.amounts[to], fading(lengths, LINK_WEIGHTS.lengthFade)),
      key,
      fromToken: isNamed ? this.positionOf(key, from) : NO_KEY,
      toToken: isNamed ? this.positionOf(key, to) : NO_KEY,
    };
  }

  private positionOf(name: number, fragment: number): number {
    const { starts, cells } = this.names.postings.byFragment;
    let at = starts[fragment];
    while (cells[at] >> WEIGHT_BITS !== name) at++;
    return this.names.positions[at];
  }

  /** The strongest cause makes the link; each other one closes a little of the gap to full strength. */
  private offer(to: number, strength: number, type: number, key: number): void {
    const known = this.strengths.amounts[to];
    if (strength > known) this.causes[to] = (key << 2) | type;
    const stronger = Math.max(known, strength);
    const extra = times(times(ONE - stronger, Math.min(known, strength)), LINK_WEIGHTS.corroboration);
    this.strengths.add(to, stronger + extra - known);
  }

  private offerName(fragment: number, cell: number): void {
    const { postings, subjectCounts, spreads, dictionary } = this.names;
    const { byFragment, byKey } = postings;
    const { lateFade, oneWord, mentionFade, subjectFade, hubFade, hubFrequency, sameTable } = LINK_WEIGHTS;
    const [name, ownRole] = [byFragment.cells[cell] >> WEIGHT_BITS, byFragment.cells[cell] & MAX_WEIGHT];
    const frequency = postings.frequency(name);
    if (frequency < 2 || ownRole === ROLES.source) return;

    let own = times(FROM_SHARES[ownRole], fading(cell - byFragment.starts[fragment] + 1, lateFade));
    if (dictionary.wordCount(name) === 1) own = times(own, oneWord);
    const toMention = times(own, fading(frequency - 1, mentionFade));
    const toSubject = times(
      times(own, fading(subjectCounts[name], subjectFade)),
      fading(spreads[name] - 1, hubFade),
    );

    for (let at = byKey.starts[name], end = at + Math.min(frequency, hubFrequency); at < end; at++) {
      const [to, role] = [byKey.cells[at] >> WEIGHT_BITS, byKey.cells[at] & MAX_WEIGHT];
      if (frequency > hubFrequency && role <= ROLES.mention) break;
      // Passages under one heading repeat it. That is no second source naming the same thing.
      if (ownRole >= ROLES.opening && role === ownRole && this.fragments.shareDocumentAs(PROSE, fragment, to))
        continue;
      const areKin = role === ROLES.subjectSurname && ownRole === role;
      const strength = times(isSubject(role) || areKin ? toSubject : toMention, TO_SHARES[role]);
      const share = this.fragments.shareDocumentAs(ROW, fragment, to) ? sameTable : ONE;
      this.offer(
        to,
        times(strength, share),
        isSurname(ownRole) || isSurname(role) ? BY_SURNAME : BY_NAME,
        name,
      );
    }
  }

  /** Catches ids, amounts and unusual words, and carries text that has no capitals to mark its names. */
  private offerRareTerms(fragment: number): void {
    const { byFragment, byKey } = this.terms;
    for (let at = byFragment.starts[fragment]; at < byFragment.starts[fragment + 1]; at++) {
      const term = byFragment.cells[at] >> WEIGHT_BITS;
      const frequency = this.terms.frequency(term);
      if (frequency < 2 || frequency > LINK_WEIGHTS.rareTermFrequency) continue;
      // In a small case any word is infrequent, and that says little.
      const rarity = Math.min(ONE, ratio(this.terms.rarity(term), RARE_TERM_BITS * ONE));
      const strength = times(
        times(LINK_WEIGHTS.term, rarity),
        fading(frequency - 1, LINK_WEIGHTS.mentionFade),
      );
      for (let other = byKey.starts[term]; other < byKey.starts[term + 1]; other++) {
        this.offer(byKey.cells[other] >> WEIGHT_BITS, strength, BY_TERM, term);
      }
    }
  }

  /** Running text only: neighbouring rows and records have nothing to do with each other. */
  private offerAdjacent(fragment: number, neighbour: number): void {
    if (!this.fragments.shareDocumentAs(PROSE, fragment, neighbour)) return;
    this.offer(neighbour, LINK_WEIGHTS.adjacent, BY_POSITION, NO_KEY);
  }
}
