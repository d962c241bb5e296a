import type { Checkpoint, Contribution, DepositRow, LedgerEvent, WardenRecord } from '@trails/contracts';
import type { CaseGraph } from '@trails/graph';
import {
  BrokenChainError,
  depositRowsOf,
  EMPTY_CHAIN,
  LedgerState,
  type RevertEvent,
  type SealedEntry,
  sealEntries,
} from '../chain';
import {
  type Appends,
  type Finding,
  foreseeChange,
  judgeMark,
  judgeRun,
  type Ledgers,
  owedReverts,
  planRevert,
  planVerdict,
  reconcileRows,
  type RunInputs,
  type VerdictPlan,
} from '../verdict';

export interface Check {
  caseId: string;
  contributionId: string;
}

/** One case's tables. The head stands for the signed one, so no fault may write it. */
export class StoredCase {
  entries: SealedEntry[] = [];
  head: Checkpoint = EMPTY_CHAIN;
  rows: DepositRow[] = [];
  readonly runs = new Map<string, NonNullable<RunInputs['run']>>();
  knownBroken = false;

  constructor(public graph: CaseGraph) {}
}

/**
 * The server with arrays for tables. Each method is one of its transactions, and every decision in
 * them is made by the functions that the real server calls.
 */
export class ModelServer {
  engineBuild = 'build 0';
  readonly revoked = new Set<string>();
  /** A check stays here until it has committed, and may be delivered any number of times. */
  outbox: Check[] = [];
  private readonly records: (Pick<WardenRecord, 'id' | 'revert'> & { effects: { caseId: string }[] })[] = [];
  private readonly cache = new Map<string, LedgerState>();

  constructor(readonly cases: ReadonlyMap<string, StoredCase>) {}

  crash(): void {
    this.cache.clear();
  }

  read(caseId: string): LedgerState | null {
    const state = this.stored(caseId).knownBroken ? null : this.verify(caseId, this.cache.get(caseId));
    if (state) this.cache.set(caseId, state);
    return state;
  }

  /** False where it is refused. */
  contribute(caseId: string, contribution: Contribution, run: RunInputs['run']): boolean {
    if (this.revoked.has(contribution.contributorId) || !this.read(caseId)) return false;
    this.append(caseId, [{ kind: 'contribution', contribution }]);
    this.stored(caseId).rows.push(...depositRowsOf(contribution));
    if (run) this.stored(caseId).runs.set(contribution.id, run);
    this.outbox.push({ caseId, contributionId: contribution.id });
    return true;
  }

  /** The first half of a check, which holds no lock. */
  judge({ caseId, contributionId }: Check): Finding | null {
    const claim = this.read(caseId)?.unchecked.get(contributionId);
    if (!claim) return null;
    const { graph, runs } = this.stored(caseId);
    const inputs = {
      engineBuild: this.engineBuild,
      salt: caseId,
      graph,
      run: runs.get(contributionId) ?? null,
    };
    return claim.kind === 'mark' ? judgeMark(claim) : judgeRun(claim, inputs);
  }

  /** The second half. Nothing is written until `commitVerdict`. */
  planVerdict(check: Check, finding: Finding): VerdictPlan | null {
    const ledgers = this.ledgers();
    const plan = planVerdict(ledgers, { ...check, recordId: this.nextRecordId() }, finding);
    for (const [caseId, events] of plan?.appends ?? []) {
      const state = ledgers.get(caseId);
      if (state) foreseeChange(state, events);
    }
    return plan;
  }

  commitVerdict({ appends, revert }: VerdictPlan): void {
    this.commit(appends, revert);
    if (revert) this.revoked.add(revert.subject.id);
  }

  /** An admin's revert or restore. */
  revert(revert: RevertEvent, caseIds: string[]): void {
    const ledgers = new Map(caseIds.map((caseId) => [caseId, this.read(caseId)]));
    this.commit(planRevert(ledgers, revert, this.nextRecordId()), revert);
  }

  /** False where the chain is broken. */
  sweep(caseId: string): boolean {
    const stored = this.stored(caseId);
    const state = this.verify(caseId);
    stored.knownBroken = !state;
    if (!state) return false;
    const bearing = this.records.filter(
      ({ revert, effects }) => revert?.subject.type === 'contributor' || effects.at(0)?.caseId === caseId,
    );
    this.append(caseId, owedReverts(state, caseId, bearing));
    const known = state.contributions().map(({ contribution }) => contribution.id);
    const ids = new Set([...known, ...stored.rows.map((row) => row.contributionId)]);
    const repair = reconcileRows(state, ids, stored.rows);
    if (repair) {
      stored.rows = [...stored.rows.filter((row) => !repair.setAside.includes(row)), ...repair.rebuild];
      this.commit(
        new Map([[caseId, [{ kind: 'repair', verdict: repair.verdict, recordId: this.nextRecordId() }]]]),
      );
    }
    for (const contributionId of state.unchecked.keys()) this.outbox.push({ caseId, contributionId });
    return true;
  }

  stored(caseId: string): StoredCase {
    return this.cases.get(caseId) as StoredCase;
  }

  private verify(caseId: string, state = new LedgerState()): LedgerState | null {
    const { entries, head } = this.stored(caseId);
    try {
      return state.advance(
        entries.filter(({ sequence }) => sequence > state.head.sequence),
        head,
      );
    } catch (error) {
      if (error instanceof BrokenChainError) return null;
      throw error;
    }
  }

  private ledgers(): Ledgers {
    return new Map([...this.cases.keys()].map((caseId) => [caseId, this.read(caseId)]));
  }

  private nextRecordId(): string {
    return `record ${this.records.length}`;
  }

  private commit(appends: Appends, revert?: RevertEvent): void {
    for (const [caseId, events] of appends) if (this.read(caseId)) this.append(caseId, events);
    this.records.push({
      id: this.nextRecordId(),
      revert,
      effects: [...appends.keys()].map((caseId) => ({ caseId })),
    });
  }

  private append(caseId: string, events: LedgerEvent[]): void {
    const stored = this.stored(caseId);
    const sealed = sealEntries(stored.head, events, '');
    stored.entries.push(...sealed);
    stored.head = sealed.at(-1) ?? stored.head;
  }
}
