import { Injectable } from '@nestjs/common';
import type { Tenant } from '@trails/database';

export interface EvidenceChange {
  caseId: string;
  /** Who made the change. */
  userId: string;
  documentIds: string[];
}

export interface Erasure extends EvidenceChange {
  /** Whether a document, fragment or link id rests on an erased document. */
  touches(id: string): boolean;
  /** Whether the erased text held this word or phrase, in any letter case. */
  held(phrase: string): boolean;
}

/** A new reading has put the text of each of `fromIds` under the id in the same place of `toIds`. */
export interface Moves {
  caseId: string;
  fromIds: string[];
  toIds: string[];
}

type Hook<Change> = (tenant: Tenant, change: Change) => Promise<void>;

/**
 * Lets other features follow evidence as it changes. Register in a provider's constructor. Hooks run
 * in the change's own transaction, under the case's lock, so a hook that fails undoes the change.
 */
@Injectable()
export class EvidenceHooks {
  private readonly erasureHooks: Hook<Erasure>[] = [];
  private readonly presenceHooks: Hook<EvidenceChange>[] = [];
  private readonly moveHooks: Hook<Moves>[] = [];

  /** For whatever holds evidence text or derives from it. The erased fragments' rows are already gone. */
  onErasure(hook: Hook<Erasure>): void {
    this.erasureHooks.push(hook);
  }

  /** Runs after documents are withdrawn, restored or erased. */
  onPresenceChange(hook: Hook<EvidenceChange>): void {
    this.presenceHooks.push(hook);
  }

  /** For rows that name a fragment. What cannot be rewritten, as the ledger, follows when it is read. */
  onMove(hook: Hook<Moves>): void {
    this.moveHooks.push(hook);
  }

  async moved(tenant: Tenant, moves: Moves): Promise<void> {
    for (const hook of this.moveHooks) await hook(tenant, moves);
  }

  async erased(tenant: Tenant, erasure: Erasure): Promise<void> {
    for (const hook of this.erasureHooks) await hook(tenant, erasure);
    await this.presenceChanged(tenant, erasure);
  }

  async presenceChanged(tenant: Tenant, change: EvidenceChange): Promise<void> {
    for (const hook of this.presenceHooks) await hook(tenant, change);
  }
}
