import { Global, Module } from '@nestjs/common';
import { ConversationExportsService } from './conversation-exports.service';
import { ConversationsService } from './conversations.service';
import { MessageSelector } from './selection';

const services = [ConversationExportsService, ConversationsService];

@Global()
@Module({ providers: [...services, MessageSelector], exports: services })
export class ConversationsModule {}
