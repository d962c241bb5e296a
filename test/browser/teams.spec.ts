import { routes } from '@trails/contracts';
import { startProvider } from '../../eval/stand-ins/sign-on';
import { harbourFiles, harbourQuestion } from '../testing/evidence';
import { until } from '../testing/person';
import { PASSWORD } from '../testing/server';
import { casePath, useBrowser } from './testing/browser';

const environment = { OPEN_SIGN_UP: 'true' };
let provider;
beforeAll(async () => Object.assign(environment, (provider = await startProvider()).settings));
const stage = useBrowser(environment);
afterAll(() => provider.close());

async function takeSecret(tab, label) {
  const value = await tab.page.getByRole('textbox', { name: label, exact: true }).inputValue();
  await tab.button('Done').click();
  return value;
}
const confirm = (tab, label) => tab.button(label, tab.dialog()).click();

async function twoAnalysts() {
  const { analyst, params } = await stage.newCase('admin');
  const colleague = await stage.server.addPerson(params.workspaceId, 'member', 'Second Analyst');
  await analyst.api(routes.setCaseMember, {
    params: { ...params, userId: colleague.id },
    body: { role: 'analyst' },
  });
  return { analyst, colleague, params };
}

test('an admin invites someone, resets their password and removes them', async () => {
  const admin = await stage.server.addPerson(
    await stage.server.addWorkspace('Claims'),
    'admin',
    'First Admin',
  );
  const tab = await stage.open(admin, `/w/${admin.workspaceId}/people`);
  await tab.button('Invite').click();
  await tab.field('E-mail').fill('orla@example.com');
  await tab.review('invite');
  await confirm(tab, 'Create link');
  const invitation = await takeSecret(tab, 'Link');
  await tab.heading('Open invitations').waitFor();
  await tab.review('people');

  const guest = await stage.open(null, invitation);
  await guest.field('Your name').fill('Orla Quill');
  await guest.field(/^Password/).fill(PASSWORD);
  await guest.review('invitation');
  await guest.button('Create account').click();
  await guest.heading('Cases').waitFor();

  await tab.button('Reset password: Orla Quill').click();
  await confirm(tab, 'Reset password');
  const reset = await takeSecret(tab, 'Link');
  await guest.page.goto(reset);
  await guest.field(/^Password/).fill('another long password');
  await guest.button('Set password').click();
  await guest.heading('Cases').waitFor();

  await guest.page.goto(reset);
  await guest.heading('This link does not work').waitFor();
  await guest.link('Go to your cases').click();
  await guest.heading('Cases').waitFor();

  await tab.button('Remove: Orla Quill').click();
  await confirm(tab, 'Remove');
  await guest.heading('Cases').waitFor({ state: 'detached' });
  await guest.page.goto(invitation);
  await guest.sees('This invitation has been used');
});

test('one visitor signs up with a password, and another through single sign-on after a refusal', async () => {
  await stage.newCase();
  const tab = await stage.open(null, '/sign-in');
  await tab.link('Create an account').click();
  await tab.field('Your name').fill('Orla Quill');
  await tab.field('E-mail').fill('quill@example.com');
  await tab.field(/^Password/).fill(PASSWORD);
  await tab.field('Workspace name').fill('Harbour claims');
  await tab.review('sign-up');
  await tab.button('Create account').click();
  await tab.sees('No cases yet');

  const other = await stage.open(null, '/sign-in', { colorScheme: 'dark' });
  await other.button('Continue with Harbour ID').click();
  await other.page.getByRole('alert').waitFor();
  await other.review('single-sign-on');
  provider.signInAs({ sub: 'one', name: 'Ivo Brandt', email: 'ivo@example.org', email_verified: true });
  await other.button('Continue with Harbour ID').click();
  await other.button(/^Account:.*Ivo Brandt/).waitFor();
});

test('an operator opens a workspace for someone who has an account, then suspends and deletes it', async () => {
  const operator = await stage.server.addPerson(await stage.server.addWorkspace('Operations'), 'admin');
  const invitee = await stage.server.addPerson(await stage.server.addWorkspace('Elsewhere'));
  await stage.server.sql('UPDATE users SET operator = true WHERE id = $1', [operator.id]);
  const tab = await stage.open(operator, '/operator');
  await tab.button('New workspace').click();
  await tab.field(/^Name/).fill('Fraud unit');
  await tab.field(/e-mail/).fill(invitee.email);
  await confirm(tab, 'Create workspace');

  const guest = await stage.open(null, await takeSecret(tab, 'Link'));
  await guest.field(/^Password/).fill(PASSWORD);
  await guest.button('Sign in').click();
  await guest.heading('Cases').waitFor();

  await tab.button('Quotas: Fraud unit').click();
  await tab.field('Storage megabytes').fill('2000');
  await confirm(tab, 'Save');
  await tab.sees('0 B of 2 GB');
  await tab.review('operator');
  await guest.go('Workspace');
  await guest.sees('0 B of 2 GB');

  await tab.button('Suspend: Fraud unit').click();
  await confirm(tab, 'Suspend');
  await tab.button('Delete: Fraud unit').click();
  await tab.field(/to confirm/).fill('Fraud unit');
  await confirm(tab, 'Delete');
  await tab.button('Quotas: Fraud unit').waitFor({ state: 'detached' });
});

test('a person makes a token, tries the API reference, and changes their password', async () => {
  const { analyst } = await stage.newCase();
  const tab = await stage.open(analyst, `/w/${analyst.workspaceId}/tokens`);
  await tab.button('New token').click();
  await tab.field(/^Name/).fill('Nightly import');
  await confirm(tab, 'Create token');
  const script = stage.server.visitor(undefined, await takeSecret(tab, 'Token'));
  expect((await script.api(routes.getAccount)).id).toBe(analyst.id);
  await tab.review('tokens');

  await tab.page.goto('/api/docs#/account/getAccount');
  await tab.button(/Try it out/).click();
  await tab.button('Execute').click();
  await tab.sees(analyst.email);

  await tab.page.goto('/account');
  await tab.field('Current password').fill(PASSWORD);
  await tab.field('New password').fill('another long password');
  await tab.review('account');
  await tab.button('Change password').click();
  await tab.sees('Your password is changed.');
});

test("colleagues see each other, and each other's runs and comments, without reloading", async () => {
  const { analyst, colleague, params } = await twoAnalysts();
  await analyst.upload(params, harbourFiles);
  const watcher = await stage.open(colleague, casePath(params, 'activity'));
  const run = await analyst.run(params, { question: harbourQuestion });
  const tab = await stage.open(analyst, casePath(params, `runs/${run.id}`));
  await watcher.page.getByRole('img', { name: 'Also here: First Analyst' }).waitFor();
  await watcher.review('activity');
  await watcher.link('First Analyst finished a run').click();

  const thread = tab.region('Comments on this corridor');
  await thread.getByRole('textbox').fill('Who holds the <b>second</b> key?');
  await tab.button('Post', thread).click();
  await watcher.sees('Who holds the <b>second</b> key?');

  await watcher.button('Comment').first().click();
  await watcher.field('Write a comment').first().fill('The storm was on a Tuesday.');
  await watcher.page.keyboard.press('Control+Enter');
  await tab.button('1 comment').click();
  await tab.sees('The storm was on a Tuesday.');
  await tab.review('comments-in-run');
  await tab.go('Casebook');
  await tab.page.getByRole('tab', { name: 'Comments' }).click();
  await tab.link('The best corridor').waitFor();
  await tab.link(/\.(txt|md)$/).click();
  await tab.dialog().getByText('The storm was on a Tuesday.').waitFor();
  await tab.review('comments');

  await analyst.api(routes.removeCaseMember, { params: { ...params, userId: colleague.id } });
  await watcher.region('Comments on this corridor').waitFor({ state: 'detached' });
  await tab.page.getByRole('img', { name: /Also here/ }).waitFor({ state: 'detached' });
});

test("a mark shows on a colleague's open corridor as it is set, changed and taken back", async () => {
  const { analyst, colleague, params } = await twoAnalysts();
  await analyst.upload(params, harbourFiles);
  const run = await analyst.run(params, { question: harbourQuestion });
  const watcher = await stage.open(colleague, casePath(params, `runs/${run.id}`));
  const tab = await stage.open(analyst, casePath(params, `runs/${run.id}`));
  const step = watcher.page.getByRole('article').first();
  await watcher.page.getByRole('img', { name: 'Also here: First Analyst' }).waitFor();
  await step.getByText('Unjudged').waitFor();

  await tab.button('Supports').first().click();
  await step.getByText('Supports: First Analyst').waitFor();
  await tab.button('Contradicts').first().click();
  await step.getByText('Contradicts: First Analyst').waitFor();
  expect(await step.innerText()).not.toMatch(/Supports:|Unjudged/);
  await tab.page.getByRole('button', { name: 'Contradicts', pressed: true }).first().click();
  await step.getByText('Unjudged').waitFor();
  expect(await step.innerText()).not.toContain('First Analyst');
});

test("an edit to a hypothesis keeps its draft, and overwrites a colleague's only when told to", async () => {
  const { analyst, colleague, params } = await twoAnalysts();
  const { id: hypothesisId } = await analyst.api(routes.createHypothesis, {
    params,
    body: { text: 'It sank' },
  });
  await analyst.upload(params, harbourFiles);
  const textNow = async () => (await analyst.api(routes.getCase, { params })).hypotheses[0].text;
  const tab = await stage.open(analyst, casePath(params));
  await tab.button('Edit').click();
  await tab.dialog().getByRole('textbox', { name: 'Hypothesis' }).fill('It was sold');
  await colleague.api(routes.editHypothesis, {
    params: { ...params, hypothesisId },
    body: { text: 'It was stolen', revision: 1 },
  });

  await tab.field('Its meaning has shifted').check();
  await confirm(tab, 'Save');
  await tab.sees('Someone has changed this hypothesis');
  expect(await textNow()).toBe('It was stolen');
  await tab.field('Replace their version').check();
  await tab.review('conflict');
  await confirm(tab, 'Save');
  await until(async () => (await textNow()) === 'It was sold');
});

test('a case is closed and then deleted, under the eyes of a colleague', async () => {
  const { analyst, colleague, params } = await twoAnalysts();
  await analyst.upload(params, harbourFiles);
  const run = await analyst.run(params, { question: harbourQuestion });
  const watcher = await stage.open(colleague, casePath(params, 'settings'));
  const tab = await stage.open(analyst, casePath(params, 'settings'));
  await tab.button('Close: Harbour (fiction)').click();
  await watcher.heading('This case is closed').waitFor();
  expect(await watcher.button('Edit').isDisabled()).toBe(true);
  await tab.review('closed');
  await tab.page.goto(casePath(params, `runs/${run.id}`));
  expect((await tab.download(tab.button('Download bundle'))).bytes.toString()).toContain(run.hash);

  await tab.page.goto(`/w/${params.workspaceId}/settings`);
  await tab.button('Delete: Harbour (fiction)').waitFor();
  await tab.review('workspace');
  await tab.button('Delete: Harbour (fiction)').click();
  await tab.field(/to confirm/).fill('Harbour (fiction)');
  await confirm(tab, 'Delete');
  await watcher.heading('This case is closed').waitFor({ state: 'detached' });
});
