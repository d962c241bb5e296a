import type { IncomingMessage } from 'node:http';
import {
  applyDecorators,
  createParamDecorator,
  type ExecutionContext,
  HttpCode,
  RequestMapping,
  RequestMethod,
  SetMetadata,
  type StreamableFile,
} from '@nestjs/common';
import { type ResponseOf, routes, type RouteSpec, successStatus } from '@trails/contracts';
import type { Actor } from '@trails/features/access';
import type { UploadedFile } from '@trails/features/intake';
import type { Request, Response } from 'express';
import type { z } from 'zod';

type Routes = typeof routes;
export type RouteName = keyof Routes;

type Parsed<Route, Key extends string> =
  Route extends Record<Key, infer Schema extends z.ZodType> ? z.output<Schema> : unknown;

/** A request that has passed the route's access rule and schemas. */
export interface Call<Name extends RouteName> {
  actor: Routes[Name]['access'] extends 'public' ? null : Actor;
  params: Parsed<Routes[Name], 'params'>;
  /** The parameters, with the caller as `userId`. */
  scope: Parsed<Routes[Name], 'params'> & { userId: string };
  query: Parsed<Routes[Name], 'query'>;
  body: Parsed<Routes[Name], 'body'>;
  files: UploadedFile[];
  request: Request;
  response: Response;
}

export type Reply<Name extends RouteName> = Promise<
  Routes[Name] extends { download: string }
    ? StreamableFile
    : ResponseOf<Routes[Name]> extends undefined
      ? void
      : ResponseOf<Routes[Name]>
>;

export interface ApiRequest extends IncomingMessage {
  actor?: Actor | null;
  call?: unknown;
}

const ROUTE_NAME = 'trails:route';

/** Binds a handler to its row of the route table, which gives its path, access rule and schemas. */
export function Route(name: RouteName): MethodDecorator {
  const spec: RouteSpec = routes[name];
  return applyDecorators(
    RequestMapping({ method: RequestMethod[spec.method], path: `/api${spec.path}` }),
    HttpCode(successStatus(spec)),
    SetMetadata(ROUTE_NAME, name),
  );
}

/** Undefined for a handler that is not bound to the table. */
export function routeNameOf(handler: object): RouteName | undefined {
  return Reflect.getMetadata(ROUTE_NAME, handler) as RouteName | undefined;
}

/** Hands a handler its `Call`. */
export const Checked = createParamDecorator(
  (_: unknown, context: ExecutionContext) => context.switchToHttp().getRequest<ApiRequest>().call,
);
