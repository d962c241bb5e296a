import { type AccessRule, tokenScopeFor, tokenScopeSchema } from '@trails/contracts';
import { notFound, Refusal } from '../core';
import type { TokenGrant } from './actor';

/** What a token was not made for looks absent to it, whatever its owner can see. */
export function judgeTokenReach(
  token: TokenGrant,
  rule: AccessRule,
  { workspaceId, caseId }: { workspaceId: string; caseId?: string },
): Refusal | null {
  if (workspaceId !== token.workspaceId) return notFound(caseId ? 'case' : 'workspace');
  if (token.caseId === null || token.caseId === caseId || rule.allowCaseTokens) return null;
  return caseId ? notFound('case') : new Refusal(403, 'This API token works in one case only.');
}

export function judgeTokenScope(token: TokenGrant, rule: AccessRule): Refusal | null {
  const needed = tokenScopeFor(rule);
  if (needed === null) return new Refusal(403, 'This API token cannot do this, nor can any other. Sign in.');
  const scopes = tokenScopeSchema.options;
  if (scopes.indexOf(token.scope) >= scopes.indexOf(needed)) return null;
  return new Refusal(403, `This API token has the ${token.scope} scope, and this needs ${needed}.`);
}
