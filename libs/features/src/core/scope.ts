/** Who acts, and where. The guard has checked it before a service sees it. */
export interface WorkspaceScope {
  workspaceId: string;
  userId: string;
  /** Set where the request has an `Idempotency-Key`. */
  idempotency?: { keyHash: string; fingerprint: string };
  /** Set where the request takes words from the evidence before it has the lock: how many documents were erased then. */
  erasedCount?: number;
}

export interface CaseScope extends WorkspaceScope {
  caseId: string;
}

/** A case, where no person acts. */
export type CaseKey = Pick<CaseScope, 'workspaceId' | 'caseId'>;
