import { Controller } from '@nestjs/common';
import { InvitationsService, WorkspacesService } from '@trails/features/accounts';
import { Site } from '../auth/site';
import { type Call, Checked, type Reply, Route } from '../http/route';

@Controller()
export class WorkspacesController {
  constructor(
    private readonly workspaces: WorkspacesService,
    private readonly invitations: InvitationsService,
    private readonly site: Site,
  ) {}

  @Route('getWorkspace')
  async getWorkspace(@Checked() { scope }: Call<'getWorkspace'>): Reply<'getWorkspace'> {
    return this.workspaces.read(scope.workspaceId);
  }

  @Route('renameWorkspace')
  async renameWorkspace(@Checked() { scope, body }: Call<'renameWorkspace'>): Reply<'renameWorkspace'> {
    await this.workspaces.rename(scope, body.name);
  }

  @Route('listWorkspaces')
  async listWorkspaces(@Checked() { query }: Call<'listWorkspaces'>): Reply<'listWorkspaces'> {
    return this.workspaces.list(query);
  }

  @Route('createWorkspace')
  async createWorkspace(
    @Checked() { actor: { userId }, body, request }: Call<'createWorkspace'>,
  ): Reply<'createWorkspace'> {
    const workspaceId = await this.workspaces.create(userId, body.name);
    const invitation = await this.invitations.createForOperator({ workspaceId, userId }, body.adminEmail);
    return { id: workspaceId, invitation: this.site.withUrl(request, invitation) };
  }

  @Route('changeWorkspace')
  async changeWorkspace(@Checked() { scope, body }: Call<'changeWorkspace'>): Reply<'changeWorkspace'> {
    await this.workspaces.change(scope, body);
  }

  @Route('inviteWorkspaceAdmin')
  async inviteWorkspaceAdmin(
    @Checked() { scope, body, request }: Call<'inviteWorkspaceAdmin'>,
  ): Reply<'inviteWorkspaceAdmin'> {
    return this.site.withUrl(request, await this.invitations.createForOperator(scope, body.email));
  }

  @Route('deleteWorkspace')
  async deleteWorkspace(@Checked() { scope }: Call<'deleteWorkspace'>): Reply<'deleteWorkspace'> {
    await this.workspaces.delete(scope);
  }
}
