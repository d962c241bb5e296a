import { z } from 'zod';
import type { AccessRule } from './access';

/** One HTTP route. The server, its guard, the OpenAPI document and the client all read this. */
export interface RouteSpec extends AccessRule {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** Below `/api`, with `:name` for each of `params`. */
  path: string;
  summary: string;
  params?: z.ZodObject;
  query?: z.ZodObject;
  body?: z.ZodType;
  /** The largest JSON body, where it is not `DEFAULT_BODY_BYTES`. */
  maxBodyBytes?: number;
  /** The JSON body can be a whole case, so the API hands it to the worker unread. */
  bodyIsCase?: true;
  /** The body is `multipart/form-data`, with each file in a `files` part. */
  upload?: true;
  /** Absent for 204 and for downloads. */
  response?: z.ZodType;
  /** The media type of a reply that is a file. */
  download?: string;
  status?: 201 | 202 | 303;
  /** Takes an `Idempotency-Key` header: a repeat gets what the first request made. */
  idempotent?: true;
  /**
   * For a route that gives something out: each success goes to the audit log under this `subject.verb`, with
   * the ids in its path. A change makes its own entry, in its own transaction.
   */
  audit?: string;
}

export const IDEMPOTENCY_HEADER = 'Idempotency-Key';
export const idempotencyKeySchema = z.string().min(1).max(255);

export const DEFAULT_BODY_BYTES = 2 ** 20;

export function defineRoutes<const Table extends Record<string, RouteSpec>>(table: Table): Table {
  return table;
}

export function successStatus(route: RouteSpec): number {
  return route.status ?? (route.response || route.download ? 200 : 204);
}

export type ResponseOf<Route extends RouteSpec> = Route extends { response: z.ZodType }
  ? z.output<Route['response']>
  : undefined;

export const WORKSPACE_PATH = '/workspaces/:workspaceId';
export const CASE_PATH = `${WORKSPACE_PATH}/cases/:caseId`;
/** Postgres takes an id in either case, but rooms, caches and tokens compare them as text. */
export const idSchema = z.uuid().toLowerCase();
export const workspaceParams = z.object({ workspaceId: idSchema });
export const caseParams = workspaceParams.extend({ caseId: idSchema });

export const timestampSchema = z.iso.datetime();

export const pageQuery = z.object({
  cursor: z.string().max(200).optional().describe('`nextCursor` of the page before'),
  limit: z.coerce.number().int().min(1).max(1000).default(100),
});
export type PageQuery = z.output<typeof pageQuery>;

/** For a list that a picker draws on, however long it grows. */
export const searchQuery = pageQuery.extend({
  q: z
    .string()
    .trim()
    .max(500)
    .optional()
    .describe('Only those whose name holds this, in any case, or whose id it is'),
});
export type SearchQuery = z.output<typeof searchQuery>;

export interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
}

export function pageOf<Item extends z.ZodType>(item: Item): z.ZodType<Page<z.output<Item>>> {
  return z.object({ items: z.array(item), nextCursor: z.string().nullable() });
}

/** The one error shape (RFC 9457). */
export const problemSchema = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    detail: z.string(),
  })
  .meta({ id: 'Problem' });
export type Problem = z.infer<typeof problemSchema>;
