import { IconCloudOff } from '@tabler/icons-react';
import { routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { Navigate, Outlet, useLocation } from 'react-router';
import { statusOf } from '../api/client';
import { useApi } from '../api/hooks';
import { useConnection } from '../api/socket';
import { AccountContext } from '../app/scope';
import classes from '../app/shell.module.css';
import { Loaded } from '../ui/states';

function ConnectionNotice(): ReactNode {
  if (!useConnection().offline) return null;
  return (
    <div className={classes.offline} role="status">
      <IconCloudOff size={16} aria-hidden />
      The server is out of reach. You can keep reading; reconnecting…
    </div>
  );
}

export function SessionGate(): ReactNode {
  const { pathname, search } = useLocation();
  const query = useApi(routes.getAccount, {});
  if (statusOf(query.error) === 401) {
    const next = pathname === '/' ? '' : `?next=${encodeURIComponent(pathname + search)}`;
    return <Navigate to={`/sign-in${next}`} replace />;
  }
  return (
    <Loaded query={query}>
      {(account) => (
        <AccountContext value={account}>
          <ConnectionNotice />
          <Outlet />
        </AccountContext>
      )}
    </Loaded>
  );
}
