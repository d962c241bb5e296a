export { InboxService } from './inbox.service';
export { announce } from './notice.store';
export { NoticesModule } from './notices.module';
export { OverdueErasures } from './overdue-erasures';
export { WebhookService } from './webhook.service';
