import { Injectable } from '@nestjs/common';
import {
  chronologyFilterSchema,
  describeWhen,
  fragmentIdSchema,
  idSchema,
  messageFilterSchema,
  pageQuery,
  threadOrderSchema,
} from '@trails/contracts';
import { ChronologyService } from '@trails/features/chronology';
import { ConversationsService } from '@trails/features/conversations';
import { z } from 'zod';
import { digestFragment } from './run-digest';
import type { Define, Tool } from './tool';

const inCase = z.object({ caseId: idSchema });
const paging = { cursor: pageQuery.shape.cursor, limit: z.int().min(1).max(100).default(20) };

/** The chronology, and mail and chats. */
@Injectable()
export class TimeTools {
  constructor(
    private readonly chronology: ChronologyService,
    private readonly conversations: ConversationsService,
  ) {}

  define(tool: Define): Record<string, Tool> {
    const messages = inCase.extend({ ...messageFilterSchema.shape, ...paging });
    return {
      read_chronology: tool(
        'getChronology',
        'List events in time order, by the times that texts give and by their own dates, with reprints folded. `assumptions` says what a text left open.',
        inCase.extend({ ...chronologyFilterSchema.shape, ...paging }),
        async (call) => {
          const page = await this.chronology.read(call, call);
          const items = page.items.map(({ fragment, reprints, ...event }) => ({
            ...event,
            inWords: describeWhen(event.when),
            fragment: fragment && digestFragment(fragment),
            reprints: reprints.map(({ id }) => id),
          }));
          return { ...page, items };
        },
      ),
      list_threads: tool(
        'listThreads',
        'List mail threads and chats, by sender, recipient, period or words.',
        messages.extend({ order: threadOrderSchema }),
        (call) => this.conversations.listThreads(call, call),
      ),
      read_thread: tool(
        'getThread',
        "Read a mail thread or a chat in time order, each message once. Give a thread's id or any fragment of it.",
        messages.extend({ fragmentId: fragmentIdSchema }),
        async (call) => {
          const page = await this.conversations.readThread(call, call);
          const items = page.items.map(({ fragments, copies, ...message }) => ({
            ...message,
            fragments: fragments.map(digestFragment),
            copies: copies.map(({ id }) => id),
          }));
          return { ...page, items };
        },
      ),
      who_wrote_to_whom: tool(
        'listExchanges',
        'Count the messages from each sender to each recipient, with the first and last date.',
        messages,
        (call) => this.conversations.listExchanges(call, call),
      ),
    };
  }
}
