import { randomUUID } from 'node:crypto';
import { createClient, type NewAccount, routes } from '@trails/contracts';
import { fetchWithCookies } from '../../../apps/cli/src/remote/cookies';
import { untilIdle } from '../../server/team';
import { visitProvider } from '../../stand-ins/sign-on';
import type { Outside } from './outside';
import type { TimedCase } from './timed-case';

const password = 'a benchmark passphrase';

export const secretOf = (link: string): string => new URL(link).hash.slice(1);

export function newAccount(): NewAccount {
  return { name: 'Analyst', email: `${randomUUID()}@example.com`, password, workspaceName: 'Own' };
}

/** A stranger signs up, joins the case's workspace, and takes to single sign-on. */
export async function timeNewcomer(subject: TimedCase, { provider }: Outside): Promise<void> {
  const { admin, params, topology } = subject;
  const browse = fetchWithCookies();
  const api = subject.timing(createClient({ baseUrl: topology.urls[0], fetch: browse }));
  const { id, email } = await api(routes.signUp, { body: newAccount() });
  await api(routes.changePassword, { body: { currentPassword: password, password } });
  const invitation = await admin.api(routes.createInvitation, { params, body: { email } });
  await api(routes.acceptInvitation, { body: { token: secretOf(invitation.url) } });

  provider.signInAs({ sub: id });
  const arrive = async ({ url }: { url: string }): Promise<void> => {
    const callback = await visitProvider(browse, url);
    const { headers } = await subject.time('finishSingleSignOn', () =>
      browse(callback, { redirect: 'manual' }),
    );
    const page = headers.get('location');
    if (!page || page.includes('problem')) throw new Error(`Single sign-on ended at ${page}.`);
  };
  await arrive(await api(routes.connectSingleSignOn, {}));
  await arrive(await api(routes.startSingleSignOn, { body: {} }));
}

/** The routes that change people and workspaces. No case's size bears on them. */
export async function timeAccounts(subject: TimedCase): Promise<void> {
  const { admin, colleague, topology } = subject;
  const params = { workspaceId: admin.workspaceId };
  const person = { ...params, userId: colleague.id };
  const api = subject.timing(admin.api);
  const visitor = subject.timing(createClient({ baseUrl: topology.urls[0] }));

  const { url } = await api(routes.createPasswordReset, { params: person });
  await visitor(routes.resetPassword, { body: { token: secretOf(url), password } });
  await visitor(routes.signIn, { body: { email: `${colleague.id}@example.com`, password } });
  await api(routes.setWorkspaceRole, { params: person, body: { role: 'reviewer' } });
  await api(routes.removeContributor, { params: person, body: { reason: 'A benchmark.' } });

  const invite = (name: string): ReturnType<typeof api<typeof routes.createInvitation>> =>
    api(routes.createInvitation, { params, body: { email: `${name}-${admin.id}@example.com` } });
  await api(routes.withdrawInvitation, { params: { ...params, invitationId: (await invite('first')).id } });
  const token = secretOf((await invite('second')).url);
  await visitor(routes.previewInvitation, { body: { token } });
  const { id: userId } = await visitor(routes.signUpByInvitation, {
    body: { token, name: 'Analyst', password },
  });
  await api(routes.removeWorkspaceMember, { params: { ...params, userId } });

  const { id: tokenId } = await api(routes.createApiToken, { params, body: { name: 'Script' } });
  await api(routes.revokeApiToken, { params: { ...params, tokenId } });
  await api(routes.updateAccount, { body: { name: 'Admin' } });
  await api(routes.renameWorkspace, { params, body: { name: 'Renamed' } });
  await api(routes.createCase, { params, body: { title: 'Another' } });
  const ofDemo = { ...params, caseId: (await api(routes.createDemoCase, { params })).id };
  await untilIdle(topology);
  await api(routes.importCase, { params, body: await admin.api(routes.exportCase, { params: ofDemo }) });

  await topology.sql('UPDATE users SET operator = true WHERE id = $1', [admin.id]);
  const { id } = await api(routes.createWorkspace, {
    body: { name: 'Another', adminEmail: 'admin@example.com' },
  });
  await api(routes.listWorkspaces, {});
  await api(routes.inviteWorkspaceAdmin, {
    params: { workspaceId: id },
    body: { email: 'other@example.com' },
  });
  await api(routes.changeWorkspace, { params: { workspaceId: id }, body: { suspended: true } });
  await api(routes.deleteWorkspace, { params: { workspaceId: id } });
  await api(routes.signOut, {});
}
