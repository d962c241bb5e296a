import { log2, ONE, ratio, times } from '../fixed-point';
import type { FragmentTable } from '../fragment-table';
import type { NameIndex } from '../names/index-names';
import { isSubject, ROLES } from '../names/subjects';
import type { Postings } from '../search/postings';
import { MAX_WEIGHT, WEIGHT_BITS } from '../sparse-rows';
import { Tally } from '../tally';
import { ADJACENT, NO_KEY, SHARED_NAME, SHARED_TERM, type Edge } from './edge';

export const LINK_WEIGHTS = {
  mention: 7000,
  mentionFade: 3000,
  subjectFade: 1200,
  hubFade: 400,
  part: 6000,
  term: 4000,
  adjacent: 5000,
  /** A name in more fragments than this is a hub: it links only to the fragments about it. */
  hubFrequency: 40,
  rareTermFrequency: 4,
  perFragment: 32,
};

const RARE_TERM_BITS = 8;

const TYPES = [SHARED_NAME, SHARED_TERM, ADJACENT];
const [BY_NAME, BY_TERM, BY_POSITION] = TYPES.keys();

const LOGS = Int32Array.from({ length: 1024 }, (_, count) => log2(Math.max(1, count)));

/** 1 for a count of one, and less by `fade` with each doubling, never reaching 0. */
function fading(count: number, fade: number): number {
  return ratio(ONE, ONE + times(LOGS[Math.min(count, LOGS.length - 1)], fade));
}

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
    this.offerNames(fragment);
    this.offerRareTerms(fragment);
    this.offerAdjacent(fragment, fragment - 1);
    this.offerAdjacent(fragment, fragment + 1);
    const edges = this.strengths
      .largest(LINK_WEIGHTS.perFragment, (to) => to !== fragment)
      .map((to) => {
        const cause = this.causes[to];
        return {
          to,
          type: TYPES[cause & 3],
          strength: this.strengths.amounts[to],
          key: cause >> 2,
          reason: undefined,
        };
      });
    this.strengths.clear();
    return edges;
  }

  private offer(to: number, strength: number, type: number, key: number): void {
    const rise = strength - this.strengths.amounts[to];
    if (rise <= 0) return;
    this.strengths.add(to, rise);
    this.causes[to] = (key << 2) | type;
  }

  private offerNames(fragment: number): void {
    const { starts, cells } = this.names.postings.byFragment;
    for (let at = starts[fragment]; at < starts[fragment + 1]; at++) {
      this.offerName(cells[at] >> WEIGHT_BITS, cells[at] & MAX_WEIGHT);
    }
  }

  private offerName(name: number, ownRole: number): void {
    const { postings, subjectCounts } = this.names;
    const { mention, mentionFade, subjectFade, hubFade, part, hubFrequency } = LINK_WEIGHTS;
    const frequency = postings.frequency(name);
    if (frequency < 2) return;
    const own = ownRole === ROLES.part ? part : ONE;
    const toMention = times(own, times(mention, fading(frequency - 1, mentionFade)));
    const toSubject = times(
      own,
      times(fading(subjectCounts[name], subjectFade), fading(frequency - 1, hubFade)),
    );
    const reach = frequency <= hubFrequency ? frequency : Math.min(subjectCounts[name], hubFrequency);
    const { starts, cells } = postings.byKey;
    for (let at = starts[name]; at < starts[name] + reach; at++) {
      const role = cells[at] & MAX_WEIGHT;
      const strength = isSubject(role)
        ? Math.max(toMention, times(toSubject, ratio(role + MAX_WEIGHT, 2 * MAX_WEIGHT)))
        : times(toMention, role === ROLES.part ? part : ONE);
      this.offer(cells[at] >> WEIGHT_BITS, strength, BY_NAME, name);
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
    if (this.fragments.segmentOf[neighbour] !== this.fragments.segmentOf[fragment]) return;
    if (this.isRunningText(fragment) && this.isRunningText(neighbour)) {
      this.offer(neighbour, LINK_WEIGHTS.adjacent, BY_POSITION, NO_KEY);
    }
  }

  private isRunningText(fragment: number): boolean {
    const { locator, key } = this.fragments.passage(fragment);
    return locator.start !== undefined && locator.row === undefined && key === undefined;
  }
}
