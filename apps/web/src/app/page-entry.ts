import type { Icon } from '@tabler/icons-react';
import type { Account } from '@trails/contracts';
import type { ComponentType } from 'react';
import type { WorkspaceScope } from './scope';

export interface Viewer {
  account: Account;
  /** Null on pages outside a workspace. */
  workspace: WorkspaceScope | null;
}

export interface PageEntry {
  /** Relative to the list's own address; may hold `:parameters`. */
  path: string;
  /** A module whose default export is the page. */
  load: () => Promise<{ default: ComponentType }>;
  /** With `icon`, puts the page in the navigation. */
  label?: string;
  icon?: Icon;
  /** Shown at the end of the link. */
  Badge?: ComponentType;
  /** The heading that the link stands under. */
  group?: string;
  /** Hides the link. The server decides what is allowed. */
  show?: (viewer: Viewer) => boolean;
}

export const admins = ({ workspace }: Viewer): boolean => workspace?.isAdmin === true;
export const overseers = ({ workspace }: Viewer): boolean => workspace?.canOversee === true;
export const operators = ({ account }: Viewer): boolean => account.operator;
