import { type ReactNode, use, useLayoutEffect, useRef } from 'react';
import { Link, useLocation } from 'react-router';
import { AccountMenu } from '../session/account-menu';
import { WorkspaceContext } from './scope';
import classes from './shell.module.css';

export function Shell({ sidebar, children }: { sidebar: ReactNode; children: ReactNode }): ReactNode {
  const revokedReason = use(WorkspaceContext)?.workspace.revokedReason ?? null;
  const main = useRef<HTMLElement>(null);
  const { pathname } = useLocation();
  // It is this element that scrolls, so the browser would leave a new page where the last one was.
  useLayoutEffect(() => void main.current?.scrollTo(0, 0), [pathname]);
  return (
    <div className={classes.shell}>
      <a href="#content" className={classes.skip}>
        Skip to the page
      </a>
      <nav className={classes.sidebar} aria-label="Main">
        <Link to="/" className={classes.brand}>
          <img src="/logo.svg" alt="" width={26} height={26} />
          Pheromone Trails
        </Link>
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
