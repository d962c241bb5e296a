import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import type { Transaction } from '@trails/database';
import { BrokenChainError, LedgerState } from '@trails/ledger';
import { LRUCache } from 'lru-cache';
import { Loop } from '../off-loop';
import { Chains } from './chains';
import type { StoredHead } from './ledger-entry.store';

const CACHED_DEPOSITS = 2_000_000;
const CACHED_CASES = 1000;

const keyOf = ({ workspaceId }: Transaction, caseId: string): string =>
  `${workspaceId}/${caseId}`.toLowerCase();

/** Verified chains, by case. Each entry is verified once, and an unchanged head costs nothing. */
@Injectable()
export class StateCache {
  private readonly states = new LRUCache<string, { state: LedgerState; head: StoredHead }>({
    max: CACHED_CASES,
    maxSize: CACHED_DEPOSITS,
    sizeCalculation: ({ state }) => Math.min(state.depositCount + 1, CACHED_DEPOSITS),
  });
  private readonly loading = new Map<string, Promise<unknown>>();

  constructor(
    private readonly chains: Chains,
    private readonly loop: Loop,
  ) {}

  /**
   * The state at the head that `readHead` gives, which must be a committed one. Throws
   * `BrokenChainError`. Readers of a case that is behind take turns, so a long chain is fetched once.
   */
  async at(tx: Transaction, caseId: string, readHead: () => Promise<StoredHead>): Promise<LedgerState> {
    this.loop.requireWorker();
    const key = keyOf(tx, caseId);
    const head = await readHead();
    const known = this.states.get(key);
    if (known && isDeepStrictEqual(known.head, head)) return known.state;
    // Another reader may since have taken the state past that head.
    const isAhead = (): boolean => head.sequence > (this.states.get(key)?.head.sequence ?? -1);
    const catchUp = async (): Promise<LedgerState> =>
      this.catchUp(tx, caseId, isAhead() ? head : await readHead());
    const turn = (this.loading.get(key) ?? Promise.resolve()).then(catchUp, catchUp);
    this.loading.set(key, turn);
    try {
      return await turn;
    } finally {
      if (this.loading.get(key) === turn) this.loading.delete(key);
    }
  }

  private async catchUp(tx: Transaction, caseId: string, head: StoredHead): Promise<LedgerState> {
    this.chains.requireSigned(caseId, head);
    const key = keyOf(tx, caseId);
    const advance = async (state: LedgerState): Promise<LedgerState> => {
      const entries = await this.chains.entries(tx, caseId, state.head.sequence, head.sequence);
      this.states.set(key, { state: state.advance(entries, head), head });
      return state;
    };
    const known = this.states.get(key)?.state;
    // A database restored from a backup is whole, yet does not continue what this process remembers.
    return advance(known ?? new LedgerState()).catch((error: unknown) => {
      if (known && error instanceof BrokenChainError) return advance(new LedgerState());
      throw error;
    });
  }
}
