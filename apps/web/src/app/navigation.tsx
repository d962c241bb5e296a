import type { Icon } from '@tabler/icons-react';
import { type ReactNode, Suspense, use } from 'react';
import { NavLink } from 'react-router';
import type { PageEntry } from './page-entry';
import { useAccount, WorkspaceContext } from './scope';
import classes from './shell.module.css';

type LinkedPage = PageEntry & { label: string; icon: Icon };

export function useLinkedPages(pages: PageEntry[]): LinkedPage[] {
  const viewer = { account: useAccount(), workspace: use(WorkspaceContext) };
  return pages.filter(
    (page): page is LinkedPage => !!page.label && !!page.icon && (page.show?.(viewer) ?? true),
  );
}

interface LinkProps {
  to: string;
  label: string;
  icon: Icon;
  end?: boolean;
  Badge?: PageEntry['Badge'];
}

export function NavigationLink({ to, label, icon: LinkIcon, end, Badge }: LinkProps): ReactNode {
  return (
    <NavLink to={to} end={end} className={classes.link}>
      <LinkIcon size={17} stroke={1.7} aria-hidden />
      {label}
      <Suspense>{Badge && <Badge />}</Suspense>
    </NavLink>
  );
}

export function Navigation({ pages, base }: { pages: PageEntry[]; base: string }): ReactNode {
  const linked = useLinkedPages(pages);
  return [...new Set(linked.map((page) => page.group))].map((group) => (
    <div key={group ?? ''}>
      {group && <p className={classes.group}>{group}</p>}
      {linked
        .filter((page) => page.group === group)
        .map(({ path, label, icon, Badge }) => (
          <NavigationLink
            key={path}
            to={path ? `${base}/${path}` : base}
            end={!path}
            label={label}
            icon={icon}
            Badge={Badge}
          />
        ))}
    </div>
  ));
}
