import { Controller } from '@nestjs/common';
import { ActivityService, CommentsService, PresenceService } from '@trails/features/teamwork';
import { type Call, Checked, type Reply, Route } from '../http/route';

@Controller()
export class TeamworkController {
  constructor(
    private readonly activity: ActivityService,
    private readonly presence: PresenceService,
    private readonly comments: CommentsService,
  ) {}

  @Route('listActivity')
  async listActivity(@Checked() { scope, query }: Call<'listActivity'>): Reply<'listActivity'> {
    return this.activity.list(scope, query);
  }

  @Route('listPresence')
  async listPresence(@Checked() { scope }: Call<'listPresence'>): Reply<'listPresence'> {
    return { people: await this.presence.list(scope) };
  }

  @Route('createComment')
  async createComment(@Checked() { scope, body }: Call<'createComment'>): Reply<'createComment'> {
    return this.comments.create(scope, body.target, body.text);
  }

  @Route('listComments')
  async listComments(@Checked() { scope, query }: Call<'listComments'>): Reply<'listComments'> {
    return this.comments.list(scope, query);
  }

  @Route('countComments')
  async countComments(@Checked() { scope }: Call<'countComments'>): Reply<'countComments'> {
    return { byFragment: await this.comments.countByFragment(scope) };
  }

  @Route('deleteComment')
  async deleteComment(@Checked() { scope }: Call<'deleteComment'>): Reply<'deleteComment'> {
    await this.comments.delete(scope, scope.commentId);
  }
}
