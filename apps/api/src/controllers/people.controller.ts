import { Controller } from '@nestjs/common';
import {
  AccountsService,
  existingInvitee,
  InvitationsService,
  MembersService,
  newInvitee,
  PasswordsService,
} from '@trails/features/accounts';
import { SessionCookie } from '../auth/session-cookie';
import { Site } from '../auth/site';
import { type Call, Checked, type Reply, Route } from '../http/route';

@Controller()
export class PeopleController {
  constructor(
    private readonly members: MembersService,
    private readonly invitations: InvitationsService,
    private readonly passwords: PasswordsService,
    private readonly accounts: AccountsService,
    private readonly cookie: SessionCookie,
    private readonly site: Site,
  ) {}

  @Route('listWorkspaceMembers')
  async listWorkspaceMembers(
    @Checked() { scope, query }: Call<'listWorkspaceMembers'>,
  ): Reply<'listWorkspaceMembers'> {
    return this.members.list(scope, query);
  }

  @Route('setWorkspaceRole')
  async setWorkspaceRole(
    @Checked() { scope, params, body }: Call<'setWorkspaceRole'>,
  ): Reply<'setWorkspaceRole'> {
    await this.members.setRole(scope, params.userId, body.role);
  }

  @Route('removeWorkspaceMember')
  async removeWorkspaceMember(
    @Checked() { scope, params }: Call<'removeWorkspaceMember'>,
  ): Reply<'removeWorkspaceMember'> {
    await this.members.remove(scope, params.userId);
  }

  @Route('createPasswordReset')
  async createPasswordReset(
    @Checked() { scope, params, request }: Call<'createPasswordReset'>,
  ): Reply<'createPasswordReset'> {
    const { path, expiresAt } = await this.passwords.issueReset(scope, params.userId);
    return { url: this.site.urlOf(request, path), expiresAt: expiresAt.toISOString() };
  }

  @Route('createInvitation')
  async createInvitation(
    @Checked() { scope, body, request }: Call<'createInvitation'>,
  ): Reply<'createInvitation'> {
    return this.site.withUrl(request, await this.invitations.create(scope, body));
  }

  @Route('listInvitations')
  async listInvitations(@Checked() { scope, query }: Call<'listInvitations'>): Reply<'listInvitations'> {
    return this.invitations.list(scope, query);
  }

  @Route('withdrawInvitation')
  async withdrawInvitation(@Checked() { scope }: Call<'withdrawInvitation'>): Reply<'withdrawInvitation'> {
    await this.invitations.withdraw(scope, scope.invitationId);
  }

  @Route('previewInvitation')
  async previewInvitation(@Checked() { body }: Call<'previewInvitation'>): Reply<'previewInvitation'> {
    return this.invitations.preview(body.token);
  }

  @Route('acceptInvitation')
  async acceptInvitation(@Checked() { actor, body }: Call<'acceptInvitation'>): Reply<'acceptInvitation'> {
    return this.accounts.describe(await this.invitations.accept(body.token, existingInvitee(actor.userId)));
  }

  @Route('signUpByInvitation')
  async signUpByInvitation(
    @Checked() { body, response }: Call<'signUpByInvitation'>,
  ): Reply<'signUpByInvitation'> {
    const userId = await this.invitations.accept(body.token, newInvitee(body.name, body.password));
    return this.cookie.signIn(response, userId, 'invitation');
  }
}
