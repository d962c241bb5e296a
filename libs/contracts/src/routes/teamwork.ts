import { z } from 'zod';
import { fragmentIdSchema } from '../engine';
import { CASE_PATH, caseParams, defineRoutes, idSchema, pageOf, pageQuery, timestampSchema } from '../http';
import { caseEventSchema } from '../sockets';
import { personSchema } from './accounts';
import { citedFragmentSchema } from './evidence';

export const activitySchema = caseEventSchema
  .extend({
    actorName: z.string().nullable(),
    subjectName: z.string().nullable().describe('Where the subject is a person'),
  })
  .meta({ id: 'Activity' });
export type Activity = z.infer<typeof activitySchema>;

export const activityQuery = pageQuery.extend({
  after: z.coerce
    .number()
    .int()
    .min(0)
    .max(2 ** 31 - 1)
    .optional()
    .describe('Lists the events after this sequence number, oldest first'),
});
export type ActivityQuery = z.output<typeof activityQuery>;

const corridorNumber = z.int().min(0).max(1000).describe("Its place among the run's corridors, from 0");

export const commentTargetSchema = z.union(
  [
    z.strictObject({ fragmentId: fragmentIdSchema }),
    z.strictObject({ runId: idSchema, corridor: corridorNumber }),
  ],
  'Give a fragmentId, or a runId and a corridor',
);
export type CommentTarget = z.infer<typeof commentTargetSchema>;

export const commentSchema = z
  .object({
    id: z.uuid(),
    target: commentTargetSchema,
    text: z.string(),
    author: personSchema,
    createdAt: timestampSchema,
  })
  .meta({ id: 'Comment' });
export type Comment = z.infer<typeof commentSchema>;

export const listedCommentSchema = commentSchema
  .extend({
    fragment: citedFragmentSchema.nullable().describe('The fragment that it is on'),
    question: z.string().nullable().describe('Of the run whose corridor it is on'),
  })
  .meta({ id: 'ListedComment' });
export type ListedComment = z.infer<typeof listedCommentSchema>;

export const commentQuery = pageQuery.extend({
  fragmentId: fragmentIdSchema.optional(),
  runId: idSchema.optional(),
  corridor: z.coerce.number().pipe(corridorNumber).optional(),
});
export type CommentQuery = z.output<typeof commentQuery>;

export const COMMENT_CHARS = 5000;

export const teamworkRoutes = defineRoutes({
  listActivity: {
    method: 'GET',
    path: `${CASE_PATH}/events`,
    access: 'case:read',
    summary: 'List what has happened in a case, newest first, or catch up with `after`',
    params: caseParams,
    query: activityQuery,
    response: pageOf(activitySchema),
  },
  listPresence: {
    method: 'GET',
    path: `${CASE_PATH}/presence`,
    access: 'case:read',
    summary: 'List the members who have the case open',
    params: caseParams,
    response: z.object({ people: z.array(personSchema) }),
  },
  createComment: {
    method: 'POST',
    path: `${CASE_PATH}/comments`,
    access: 'case:write',
    summary: 'Comment on a fragment, or on a corridor of a finished run',
    params: caseParams,
    body: z.object({ target: commentTargetSchema, text: z.string().trim().min(1).max(COMMENT_CHARS) }),
    idempotent: true,
    response: commentSchema,
    status: 201,
  },
  listComments: {
    method: 'GET',
    path: `${CASE_PATH}/comments`,
    access: 'case:read',
    summary: 'List comments, newest first',
    params: caseParams,
    query: commentQuery,
    response: pageOf(listedCommentSchema),
  },
  countComments: {
    method: 'GET',
    path: `${CASE_PATH}/comment-counts`,
    access: 'case:read',
    summary: 'Count the comments on each fragment that has any',
    params: caseParams,
    response: z.object({ byFragment: z.record(z.string(), z.int()) }),
  },
  deleteComment: {
    method: 'DELETE',
    path: `${CASE_PATH}/comments/:commentId`,
    access: 'case:write',
    summary: 'Delete a comment of yours',
    params: caseParams.extend({ commentId: idSchema }),
  },
});
