import { Burger } from '@mantine/core';
import { type ReactNode, use, useState } from 'react';
import { Link, useLocation } from 'react-router';
import { AccountMenu } from '../session/account-menu';
import { useKeptScroll } from '../ui/places';
import { WorkspaceContext } from './scope';
import classes from './shell.module.css';

export function Shell({ sidebar, children }: { sidebar: ReactNode; children: ReactNode }): ReactNode {
  const revokedReason = use(WorkspaceContext)?.workspace.revokedReason ?? null;
  const main = useKeptScroll<HTMLElement>('page');
  const { key } = useLocation();
  // On a narrow screen. Following a link closes it.
  const [menuOpenedAt, setMenuOpenedAt] = useState<string | null>(null);
  const isMenuOpen = menuOpenedAt === key;
  if (menuOpenedAt !== null && !isMenuOpen) setMenuOpenedAt(null);
  return (
    <div className={classes.shell}>
      <a href="#content" className={classes.skip}>
        Skip to the page
      </a>
      <nav className={classes.sidebar} aria-label="Main" data-open={isMenuOpen || undefined}>
        <Link to="/" className={classes.brand}>
          <img src="/logo.svg" alt="" width={26} height={26} />
          Pheromone Trails
        </Link>
        <Burger
          className={classes.burger}
          size="sm"
          color="#fdf8ee"
          aria-label="Menu"
          aria-expanded={isMenuOpen}
          opened={isMenuOpen}
          onClick={() => setMenuOpenedAt(isMenuOpen ? null : key)}
        />
        <div className={classes.links}>{sidebar}</div>
        <AccountMenu />
      </nav>
      <div className={classes.column}>
        {revokedReason !== null && (
          <div className={classes.banner} role="status">
            <strong>You can read this workspace, but your write access is revoked.</strong> {revokedReason}
          </div>
        )}
        <main ref={main} id="content" className={classes.main} tabIndex={-1}>
          {children}
        </main>
      </div>
    </div>
  );
}
