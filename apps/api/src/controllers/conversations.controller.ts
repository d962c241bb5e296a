import { Controller } from '@nestjs/common';
import { ConversationExportsService, ConversationsService } from '@trails/features/conversations';
import { attachment } from '../http/attachment';
import { type Call, Checked, type Reply, Route } from '../http/route';

@Controller()
export class ConversationsController {
  constructor(
    private readonly conversations: ConversationsService,
    private readonly exports: ConversationExportsService,
  ) {}

  @Route('listThreads')
  async listThreads(@Checked() { scope, query }: Call<'listThreads'>): Reply<'listThreads'> {
    return this.conversations.listThreads(scope, query);
  }

  @Route('getThread')
  async getThread(@Checked() { scope, query }: Call<'getThread'>): Reply<'getThread'> {
    return this.conversations.readThread(scope, query);
  }

  @Route('listExchanges')
  async listExchanges(@Checked() { scope, query }: Call<'listExchanges'>): Reply<'listExchanges'> {
    return this.conversations.listExchanges(scope, query);
  }

  @Route('listCorrespondents')
  async listCorrespondents(
    @Checked() { scope, query }: Call<'listCorrespondents'>,
  ): Reply<'listCorrespondents'> {
    return this.conversations.listCorrespondents(scope, query);
  }

  @Route('exportMessages')
  async exportMessages(@Checked() { scope, query }: Call<'exportMessages'>): Reply<'exportMessages'> {
    return attachment('messages.csv', 'text/csv', await this.exports.messages(scope, query));
  }

  @Route('exportExchanges')
  async exportExchanges(@Checked() { scope, query }: Call<'exportExchanges'>): Reply<'exportExchanges'> {
    return attachment('who-wrote-to-whom.csv', 'text/csv', await this.exports.exchanges(scope, query));
  }
}
