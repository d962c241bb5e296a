import type {
  Checkpoint,
  Contribution,
  ContributionStatus,
  LedgerEvent,
  RevertSubject,
  Verdict,
} from '@trails/contracts';
import { documentIdsOf } from '@trails/graph';
import type { Counted } from '../fold';
import { EMPTY_CHAIN, followChain, linkOf, openEntry, requireHead, type SealedEntry } from './chain';
import { ValuePool } from './value-pool';

export type RevertEvent = Pick<Extract<LedgerEvent, { kind: 'revert' | 'restore' }>, 'kind' | 'subject'>;

/** Where one contribution stands. */
export interface ContributionStanding {
  readonly contribution: Counted;
  readonly verdict: Verdict | null;
  /** The subjects of the reverts that hold it back. It counts again only once each is restored. */
  readonly revertedWith: readonly string[];
  readonly status: ContributionStatus;
}

const NO_REVERTS: readonly string[] = [];

function standingOf(
  contribution: Counted,
  verdict: Verdict | null,
  revertedWith: readonly string[],
): ContributionStanding {
  return { contribution, verdict, revertedWith, status: statusOf(verdict, revertedWith.length > 0) };
}

function statusOf(verdict: Verdict | null, reverted: boolean): ContributionStatus {
  if (verdict === 'unbacked' || verdict === 'divergent') return 'quarantined';
  if (verdict === 'unverifiable') return 'unverifiable';
  if (reverted) return 'reverted';
  return verdict === 'backed' ? 'counted' : 'pending';
}

function covers({ type, id }: RevertSubject, contribution: Counted): boolean {
  if (type === 'contributor') return contribution.contributorId === id;
  // A mark that was taken back has no deposit, and must go with the mark that it undid.
  const targetIds =
    contribution.kind === 'mark' ? [contribution.targetId] : contribution.deposits.map((each) => each.id);
  return targetIds.some((targetId) => documentIdsOf(targetId).includes(id));
}

export function raisesVersion(event: LedgerEvent): boolean {
  return event.kind === 'verdict' ? event.verdict !== 'unverifiable' : event.kind !== 'contribution';
}

/**
 * What a verified chain amounts to. Nothing is ever subtracted: a revert only changes which
 * contributions count, and the commons is folded from those, so a revert is exact by construction.
 */
export class LedgerState {
  head: Checkpoint = EMPTY_CHAIN;
  /** The commons version. Each change to what counts, and each quarantine, raises it. */
  version = 0;
  /** Only ever appended to. A revert or a restore puts another array in its place. */
  counted: readonly Counted[] = [];
  depositCount = 0;
  private readonly standings = new Map<string, ContributionStanding>();
  private readonly recordIds = new Set<string>();
  private readonly claims = new Map<string, Contribution>();
  private readonly markIdsByHypothesis = new Map<string, string[]>();
  private readonly pool = new ValuePool();

  /** Takes in the entries after `head`, or throws `BrokenChainError` and takes in none. */
  advance(entries: readonly SealedEntry[], signedHead: Checkpoint): this {
    requireHead(followChain(this.head, entries.map(linkOf)), signedHead);
    const events = entries.map(openEntry);
    for (const [index, event] of events.entries()) this.apply(event, entries[index].sequence);
    this.head = { sequence: signedHead.sequence, hash: signedHead.hash };
    return this;
  }

  contribution(id: string): ContributionStanding | undefined {
    return this.standings.get(id);
  }

  /** The contributions that have no verdict yet, whole, by id. */
  get unchecked(): ReadonlyMap<string, Contribution> {
    return this.claims;
  }

  /** Whether the revert or restore of one of the Warden's records is in the chain. */
  hasRecord(id: string): boolean {
    return this.recordIds.has(id);
  }

  /** Oldest first. */
  contributions(): ContributionStanding[] {
    return [...this.standings.values()];
  }

  /** Oldest first. */
  marksUnder(hypothesisId: string): ContributionStanding[] {
    return (this.markIdsByHypothesis.get(hypothesisId) ?? []).map((id) => this.standings.get(id)!);
  }

  /** The standings that a revert or a restore would change, as they would then be. */
  changedBy({ kind, subject }: RevertEvent): ContributionStanding[] {
    return this.contributions().flatMap(({ contribution, verdict, revertedWith }) => {
      const others = revertedWith.filter((id) => id !== subject.id);
      const held = others.length < revertedWith.length;
      if (kind === 'restore') return held ? [standingOf(contribution, verdict, others)] : [];
      if (held || !covers(subject, contribution)) return [];
      return [standingOf(contribution, verdict, [...others, subject.id])];
    });
  }

  /** What would count once these standings took the place of the present ones. */
  countedWith(changed: readonly ContributionStanding[]): Counted[] {
    const replaced = new Map(changed.map((standing) => [standing.contribution.id, standing]));
    return this.contributions()
      .filter(({ contribution, status }) => (replaced.get(contribution.id)?.status ?? status) === 'counted')
      .map(({ contribution }) => contribution);
  }

  private apply(event: LedgerEvent, sequence: number): void {
    if (raisesVersion(event)) this.version += 1;
    switch (event.kind) {
      case 'contribution':
        return this.add(event.contribution, sequence);
      case 'verdict':
        return this.applyVerdict(event.contributionId, event.verdict);
      case 'revert':
      case 'restore': {
        const changed = this.changedBy(event);
        this.counted = this.countedWith(changed);
        for (const standing of changed) this.put(standing);
        this.recordIds.add(event.recordId);
        return;
      }
      case 'repair':
        return;
    }
  }

  private add(contribution: Contribution, sequence: number): void {
    if (this.standings.has(contribution.id)) return;
    this.depositCount += contribution.deposits.length;
    this.claims.set(contribution.id, contribution);
    this.put(standingOf(this.pool.counted(contribution, sequence), null, NO_REVERTS));
    if (contribution.kind !== 'mark') return;
    const markIds = this.markIdsByHypothesis.get(contribution.hypothesisId) ?? [];
    markIds.push(contribution.id);
    this.markIdsByHypothesis.set(contribution.hypothesisId, markIds);
  }

  /** A contribution is judged once, and that verdict stands for good. */
  private applyVerdict(id: string, verdict: Verdict): void {
    const before = this.standings.get(id);
    if (before?.verdict !== null) return;
    const after = standingOf(before.contribution, verdict, before.revertedWith);
    this.put(after);
    this.claims.delete(id);
    if (after.status === 'counted') (this.counted as Counted[]).push(after.contribution);
  }

  private put(standing: ContributionStanding): void {
    this.standings.set(standing.contribution.id, standing);
  }
}
