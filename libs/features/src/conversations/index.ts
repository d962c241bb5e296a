export {
  type CaseMessage,
  type CaseMessages,
  fragmentsOf,
  leadOf,
  messagesOf,
  readMessages,
} from './case-messages';
export { ConversationExportsService } from './conversation-exports.service';
export { ConversationsModule } from './conversations.module';
export { ConversationsService } from './conversations.service';
