import { Anchor, Badge, Code } from '@mantine/core';
import type { Names, RecordKind, VerdictCause } from '@trails/contracts';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useWorkspace } from '../app/scope';

export const KINDS: Record<RecordKind, string> = {
  quarantine: 'Quarantine',
  tampering: 'Rows tampered with',
  unverifiable: 'Unverifiable run',
  'chain-broken': 'Chain broken',
  'chain-restored': 'Chain restored',
  revocation: 'Revocation',
  revert: 'Revert',
  reinstatement: 'Reinstatement',
  restore: 'Revert undone',
  removal: 'Removal',
  pruning: 'Pruning',
};

export const CAUSES: Record<VerdictCause, string> = {
  reproduced: 'The run produced exactly these deposits.',
  'engine-changed': 'The engine was upgraded before the check, so the run could not be repeated.',
  'run-missing': 'The run was pruned before the check.',
  'run-altered': 'The stored manifest, scores or receipts are not the ones that were handed in.',
  'evidence-missing': 'Evidence that the run was made on has been erased or cannot be read.',
  'evidence-altered': 'The stored evidence is not what the run was made on.',
  'no-receipt': 'A deposit cites no receipt, or one that the run never wrote.',
  'receipts-differ': 'Repeating the run gives other receipts than the ones handed in.',
  'deposits-differ': 'The receipts are true, but the deposits are not the ones that they lead to.',
  'stray-rows':
    'Stored rows cite a contribution or a receipt that the chain does not hold. No run read them.',
  'rows-differ': 'Stored rows were changed, doubled or deleted. No run read them.',
};

const COLOURS: Record<string, string> = {
  backed: 'pine',
  counted: 'pine',
  reinstated: 'pine',
  restored: 'pine',
  unbacked: 'red',
  divergent: 'red',
  quarantined: 'red',
  revoked: 'red',
  'reverted+revoked': 'red',
  reverted: 'amber',
};

/** A verdict, an action or a status, in the very word that the API uses. */
export function Word({ children }: { children?: string | null }): ReactNode {
  if (!children) return null;
  return (
    <Badge color={COLOURS[children] ?? 'gray'} tt="none" miw="max-content">
      {children}
    </Badge>
  );
}

export function Digest({ children }: { children: string }): ReactNode {
  return <Code title={children}>{children.slice(0, 12)}</Code>;
}

export function WorkspaceLink({ to, children }: { to: string; children: ReactNode }): ReactNode {
  return (
    <Anchor component={Link} to={`${useWorkspace().path}/${to}`} inherit underline="always">
      {children}
    </Anchor>
  );
}

export function PersonLink({ id, names }: { id?: string | null; names: Names }): ReactNode {
  if (!id) return null;
  return names[id] ? <WorkspaceLink to={`contributors/${id}`}>{names[id]}</WorkspaceLink> : <Code>{id}</Code>;
}

export const caseTitle = (id: string, names: Names): string => names[id] ?? 'A deleted case';

/** A fragment or link id with its document ids shortened. Its text is for the case's members. */
export function Target({ id }: { id: string }): ReactNode {
  return <Code title={id}>{id.replace(/([0-9a-f]{6})[0-9a-f]{14}-/g, '$1-').replaceAll('~', ' ~ ')}</Code>;
}
