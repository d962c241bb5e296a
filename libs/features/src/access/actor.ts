import type { TokenScope } from '@trails/contracts';

export interface TokenGrant {
  workspaceId: string;
  caseId: string | null;
  scope: TokenScope;
}

/** The person behind a request or socket. */
export interface Actor {
  userId: string;
  /** The id of their session, or of their API token. */
  sessionId: string;
  operator: boolean;
  token: TokenGrant | null;
}
