import { z } from 'zod';
import { fragmentIdSchema, labelSchema, searchQuerySchema } from '../engine';
import { CASE_PATH, caseParams, defineRoutes, pageQuery } from '../http';
import { periodCountsSchema, spanQuery } from './chronology';
import { citedFragmentSchema } from './evidence';
import { hitSchema } from './workbench';

export const PARTIES_LISTED = 12;
export const MESSAGE_FRAGMENTS_LISTED = 20;

const counted = { nextCursor: z.string().nullable(), total: z.int() };
const seen = { first: z.string().nullable(), last: z.string().nullable() };

export const partySchema = z
  .object({
    id: z.string().describe('For `from`, `to` and `with`'),
    label: z.string(),
    entityId: z.string().nullable(),
  })
  .meta({ id: 'Party' });
export type Party = z.infer<typeof partySchema>;

export const messageFilterSchema = z.object({
  q: searchQuerySchema.default('').describe('A search, which a passage of the message must match'),
  from: labelSchema.optional().describe("The sender: an entity's id, a name or an address"),
  to: labelSchema.optional().describe('A recipient'),
  with: labelSchema.optional().describe('The sender or a recipient'),
  ...spanQuery,
  maxRecipients: z.coerce.number().int().min(1).max(1000).optional().describe('Leaves out mass mail'),
});
export type MessageFilter = z.output<typeof messageFilterSchema>;

const summary = {
  messageCount: z.int().describe('Messages that pass the filter. Copies count once'),
  periods: periodCountsSchema,
  chosen: z.object({ from: partySchema, to: partySchema, with: partySchema }).partial(),
};

export const threadSchema = z
  .object({
    id: z.string().describe('A fragment of its first message. Any of its fragments opens it'),
    subject: z.string().nullable(),
    messageCount: z.int(),
    matchCount: z.int().describe('Of its messages, those that pass the filter'),
    senders: z.array(partySchema).describe(`The first ${PARTIES_LISTED}`),
    partyCount: z.int().describe('Senders and recipients'),
    ...seen,
  })
  .meta({ id: 'Thread' });
export type Thread = z.infer<typeof threadSchema>;

export const messageSchema = z
  .object({
    id: z.string(),
    date: z.string().nullable(),
    subject: z.string().nullable(),
    from: partySchema.nullable(),
    to: z.array(partySchema).describe('To, Cc and Bcc'),
    isQuoted: z.boolean().describe('Known only from a later message that quotes or forwards it'),
    fragments: z.array(hitSchema).describe(`Its text, up to ${MESSAGE_FRAGMENTS_LISTED} passages`),
    hasText: z.boolean().describe('False where it is only headers, as a bare forward or a row of a log is'),
    further: z.int().describe('Passages beyond those'),
    copyCount: z.int(),
    copies: z.array(citedFragmentSchema).describe('Where it is quoted or stored again: the first few'),
  })
  .meta({ id: 'Message' });
export type Message = z.infer<typeof messageSchema>;

export const exchangeSchema = z
  .object({
    from: partySchema,
    to: partySchema,
    count: z.int(),
    aloneCount: z.int().describe('Sent to nobody else'),
    backCount: z.int().describe('Sent the other way'),
    ...seen,
  })
  .meta({ id: 'Exchange' });
export type Exchange = z.infer<typeof exchangeSchema>;

export const correspondentSchema = partySchema
  .extend({ sentCount: z.int(), receivedCount: z.int(), ...seen })
  .meta({ id: 'Correspondent' });
export type Correspondent = z.infer<typeof correspondentSchema>;

export const threadOrderSchema = z.enum(['earliest', 'latest', 'longest']).default('earliest');

export const conversationRoutes = defineRoutes({
  listThreads: {
    method: 'GET',
    path: `${CASE_PATH}/threads`,
    access: 'case:read',
    summary: 'List the mail threads and chats that hold a message which passes the filter',
    params: caseParams,
    query: pageQuery.extend({ ...messageFilterSchema.shape, order: threadOrderSchema }),
    response: z.object({ items: z.array(threadSchema), ...counted, ...summary }),
  },
  getThread: {
    method: 'GET',
    path: `${CASE_PATH}/threads/:fragmentId`,
    access: 'case:read',
    summary: 'Read the thread that a fragment belongs to, in time order, each message once',
    params: caseParams.extend({ fragmentId: fragmentIdSchema }),
    query: pageQuery.extend({
      ...messageFilterSchema.shape,
      limit: z.coerce.number().int().min(1).max(100).default(50),
    }),
    response: z.object({ items: z.array(messageSchema), ...counted, thread: threadSchema }),
  },
  listExchanges: {
    method: 'GET',
    path: `${CASE_PATH}/exchanges`,
    access: 'case:read',
    summary: 'List who wrote to whom, how often and when, the most frequent first',
    params: caseParams,
    query: pageQuery.extend(messageFilterSchema.shape),
    response: z.object({ items: z.array(exchangeSchema), ...counted, ...summary }),
  },
  listCorrespondents: {
    method: 'GET',
    path: `${CASE_PATH}/correspondents`,
    access: 'case:read',
    summary: 'List the senders, or the recipients, the most frequent first',
    params: caseParams,
    query: pageQuery.extend({
      ...messageFilterSchema.shape,
      role: z.enum(['sender', 'recipient', 'either']).default('either'),
      name: z.string().trim().max(500).default('').describe('Part of a name or address'),
    }),
    response: z.object({ items: z.array(correspondentSchema), ...counted, ...summary }),
  },
  exportMessages: {
    method: 'GET',
    path: `${CASE_PATH}/messages/export`,
    access: 'case:write',
    summary: 'Export messages in time order as CSV: all that pass the filter, or those of one thread',
    params: caseParams,
    query: messageFilterSchema.extend({ thread: fragmentIdSchema.optional() }),
    download: 'text/csv',
    audit: 'messages.exported',
  },
  exportExchanges: {
    method: 'GET',
    path: `${CASE_PATH}/exchanges/export`,
    access: 'case:write',
    summary: 'Export who wrote to whom as CSV',
    params: caseParams,
    query: messageFilterSchema,
    download: 'text/csv',
    audit: 'exchanges.exported',
  },
});
