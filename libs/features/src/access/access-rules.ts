import type { Access, CaseAccess, WorkspaceAccess } from '@trails/contracts';
import { notFound, Refusal } from '../core';
import type { Standing } from '../directory';

interface Rule {
  allows(standing: Standing): boolean;
  /** Who is allowed, in words. */
  who: string;
  /** Refused to a revoked contributor, whatever their role. */
  writes?: true;
}

const isAdmin = (standing: Standing): boolean => standing.workspaceRole === 'admin';
const isOverseer = (standing: Standing): boolean => standing.workspaceRole !== 'member';
const isAnalyst = (standing: Standing): boolean => standing.caseRole === 'analyst';
const isCaseMember = (standing: Standing): boolean => standing.caseRole !== null;

const rules: Record<WorkspaceAccess | CaseAccess, Rule> = {
  'workspace:member': { allows: () => true, who: 'members of the workspace' },
  'workspace:contribute': { allows: () => true, who: 'members of the workspace', writes: true },
  'workspace:oversee': { allows: isOverseer, who: 'admins and reviewers' },
  'workspace:admin': { allows: isAdmin, who: 'admins', writes: true },
  'case:read': { allows: isCaseMember, who: 'members of the case' },
  'case:write': { allows: isAnalyst, who: 'analysts of the case', writes: true },
  'case:manage': {
    allows: (standing) => isAnalyst(standing) || isAdmin(standing),
    who: 'analysts of the case and admins',
    writes: true,
  },
  'case:oversee': { allows: () => true, who: 'members of the case, admins and reviewers' },
  'case:admin': { allows: isAdmin, who: 'admins', writes: true },
};

export function describeAccess(access: Exclude<Access, 'public'>): string {
  if (access === 'signed-in') return 'anyone signed in';
  return access === 'operator' ? 'operators' : rules[access].who;
}

/** Returns why the person may not do this, or null where they may. */
export function judgeAccess(access: WorkspaceAccess | CaseAccess, standing: Standing | null): Refusal | null {
  if (access.startsWith('case:')) {
    const visible = standing?.caseExists && (isCaseMember(standing) || isOverseer(standing));
    if (!visible) return notFound('case');
  }
  if (!standing) return notFound('workspace');
  if (standing.suspended) return new Refusal(403, "This workspace is suspended. Ask the server's operator.");
  const rule = rules[access];
  if (!rule.allows(standing)) return new Refusal(403, `Only ${rule.who} may do this.`);
  if (rule.writes && standing.revokedReason !== null) {
    return new Refusal(403, `Your write access to this workspace is revoked: ${standing.revokedReason}`);
  }
  return null;
}
