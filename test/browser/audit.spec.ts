import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { routes } from '@trails/contracts';
import { trails } from '../testing/served';
import { useBrowser } from './testing/browser';

const stage = useBrowser();

it('lets a reviewer take a checkpoint, export the log and find that export in it', async () => {
  const { analyst: reviewer, params } = await stage.newCase('reviewer');
  const tab = await stage.open(reviewer, `/w/${params.workspaceId}`);
  await tab.go('Audit log');

  const cwd = stage.server.config.dataDirectory;
  for (const button of ['Take a checkpoint', 'Export the log']) {
    const { name, bytes } = await tab.download(tab.button(button));
    writeFileSync(join(cwd, name), bytes);
  }

  const commands = await tab.page.getByText(/^trails verify/).allTextContents();
  expect(commands).toEqual([expect.stringContaining('--checkpoint'), expect.stringContaining('--key')]);
  for (const command of commands)
    expect(await trails(command.split(' ').slice(1), {}, { cwd })).toMatchObject({ exitCode: 0 });
  await tab.sees('audit.exported');
  await tab.review('audit');
  await tab.field('Action begins with').fill('nothing');
  await tab.sees('No entries match');
});

it('tells a namesake apart by address, and finds them after they have left', async () => {
  const { analyst: admin, params } = await stage.newCase('admin');
  const member = await stage.server.addPerson(params.workspaceId, 'member', 'Mo');
  await member.api(routes.updateAccount, { body: { name: 'Test admin' } });
  await admin.api(routes.removeWorkspaceMember, { params: { ...params, userId: member.id } });
  await admin.api(routes.deleteCase, { params });
  const tab = await stage.open(admin, `/w/${params.workspaceId}`);
  await tab.go('Audit log');
  await tab.sees('From: Mo · To: Test admin');
  await tab.review('audit-people');
  await tab.page.getByRole('combobox', { name: 'Person' }).click();
  await tab.page.getByRole('option', { name: `${member.email}, has left` }).click();
  await tab.page.getByRole('table').getByText(admin.email).first().waitFor({ state: 'detached' });
  await tab.page.getByRole('table').getByText(member.email).waitFor();
});
