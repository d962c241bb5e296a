import {
  Avatar,
  Box,
  Menu,
  Text,
  UnstyledButton,
  VisuallyHidden,
  useComputedColorScheme,
  useMantineColorScheme,
} from '@mantine/core';
import { IconBuilding, IconCheck, IconLogout, IconMoon, IconSelector, IconSun } from '@tabler/icons-react';
import { routes } from '@trails/contracts';
import { type ReactNode, use } from 'react';
import { Link } from 'react-router';
import { useAction } from '../api/hooks';
import { useLinkedPages } from '../app/navigation';
import { accountPages } from '../app/pages';
import { useAccount, WorkspaceContext } from '../app/scope';
import classes from '../app/shell.module.css';
import { discardDrafts } from '../ui/drafts';

export function AccountMenu(): ReactNode {
  const account = useAccount();
  const current = use(WorkspaceContext)?.workspace;
  const pages = useLinkedPages(accountPages);
  const { toggleColorScheme } = useMantineColorScheme();
  const dark = useComputedColorScheme() === 'dark';
  // A fresh page load leaves no evidence behind in memory.
  const signOut = useAction(routes.signOut, {
    onSuccess: () => {
      discardDrafts();
      return new Promise(() => location.assign('/sign-in'));
    },
  });
  return (
    <Menu position="top-start" width={240} shadow="md">
      <Menu.Target>
        <UnstyledButton className={classes.account}>
          <VisuallyHidden>Account:</VisuallyHidden>
          <Avatar aria-hidden name={account.name} size={28} color="pine" variant="filled" />
          <Box flex={1} miw={0}>
            <Text size="sm" c="white" truncate lh={1.25}>
              {account.name}
            </Text>
            <Text size="xs" truncate>
              {current?.name ?? account.email}
            </Text>
          </Box>
          <IconSelector size={15} aria-hidden />
        </UnstyledButton>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label>Workspaces</Menu.Label>
        {account.workspaces.map(({ id, name }) => (
          <Menu.Item
            key={id}
            component={Link}
            to={`/w/${id}`}
            leftSection={<IconBuilding size={16} />}
            rightSection={id === current?.id && <IconCheck size={14} />}
          >
            {name}
          </Menu.Item>
        ))}
        <Menu.Divider />
        {pages.map(({ path, label, icon: PageIcon }) => (
          <Menu.Item key={path} component={Link} to={`/${path}`} leftSection={<PageIcon size={16} />}>
            {label}
          </Menu.Item>
        ))}
        <Menu.Item
          leftSection={dark ? <IconSun size={16} /> : <IconMoon size={16} />}
          onClick={toggleColorScheme}
        >
          {dark ? 'Light theme' : 'Dark theme'}
        </Menu.Item>
        <Menu.Item leftSection={<IconLogout size={16} />} onClick={() => signOut.mutate({})}>
          Sign out
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
