import { Global, Module } from '@nestjs/common';
import { InboxService } from './inbox.service';
import { OverdueErasures } from './overdue-erasures';
import { WebhookService } from './webhook.service';

const providers = [InboxService, OverdueErasures, WebhookService];

@Global()
@Module({ providers, exports: providers })
export class NoticesModule {}
