import { Controller } from '@nestjs/common';
import { InboxService, WebhookService } from '@trails/features/notices';
import { LedgerListService, RecordsService } from '@trails/features/warden';
import { attachment } from '../http/attachment';
import { type Call, Checked, type Reply, Route } from '../http/route';

@Controller()
export class WardenConsoleController {
  constructor(
    private readonly records: RecordsService,
    private readonly ledgers: LedgerListService,
    private readonly inbox: InboxService,
    private readonly webhooks: WebhookService,
  ) {}

  @Route('listWardenRecords')
  async listWardenRecords(
    @Checked() { scope, query }: Call<'listWardenRecords'>,
  ): Reply<'listWardenRecords'> {
    return this.records.list(scope.workspaceId, query);
  }

  @Route('getWardenRecord')
  async getWardenRecord(@Checked() { scope }: Call<'getWardenRecord'>): Reply<'getWardenRecord'> {
    return this.records.read(scope);
  }

  @Route('signOffWardenRecord')
  async signOffWardenRecord(
    @Checked() { scope, body }: Call<'signOffWardenRecord'>,
  ): Reply<'signOffWardenRecord'> {
    return this.records.signOff(scope, body.note);
  }

  @Route('exportWardenRecord')
  async exportWardenRecord(@Checked() { scope }: Call<'exportWardenRecord'>): Reply<'exportWardenRecord'> {
    const file = await this.records.export(scope);
    return attachment('warden-record.json', 'application/json', [JSON.stringify(file, null, 2)]);
  }

  @Route('listLedgerEntries')
  async listLedgerEntries(
    @Checked() { scope, query }: Call<'listLedgerEntries'>,
  ): Reply<'listLedgerEntries'> {
    return this.ledgers.list(scope.workspaceId, query);
  }

  @Route('listNotices')
  async listNotices(@Checked() { scope, query }: Call<'listNotices'>): Reply<'listNotices'> {
    return this.inbox.list(scope, query);
  }

  @Route('markNoticesRead')
  async markNoticesRead(@Checked() { scope, body }: Call<'markNoticesRead'>): Reply<'markNoticesRead'> {
    await this.inbox.markRead(scope, body.ids);
  }

  @Route('getWebhook')
  async getWebhook(@Checked() { scope }: Call<'getWebhook'>): Reply<'getWebhook'> {
    return this.webhooks.read(scope.workspaceId);
  }

  @Route('setWebhook')
  async setWebhook(@Checked() { scope, body }: Call<'setWebhook'>): Reply<'setWebhook'> {
    return { secret: await this.webhooks.set(scope, body.url) };
  }

  @Route('removeWebhook')
  async removeWebhook(@Checked() { scope }: Call<'removeWebhook'>): Reply<'removeWebhook'> {
    await this.webhooks.remove(scope);
  }

  @Route('testWebhook')
  async testWebhook(@Checked() { scope }: Call<'testWebhook'>): Reply<'testWebhook'> {
    return this.webhooks.test(scope.workspaceId);
  }
}
