import { type CallHandler, type ExecutionContext, Injectable, type NestInterceptor } from '@nestjs/common';
import { routes, type RouteSpec } from '@trails/contracts';
import { AuditLog } from '@trails/features/audit';
import type { Request } from 'express';
import { mergeMap, type Observable } from 'rxjs';
import { type ApiRequest, routeNameOf } from './route';

/** Logs each success of a route that names an `audit` action, before its reply leaves. */
@Injectable()
export class AuditInterceptor implements NestInterceptor {
  constructor(private readonly audit: AuditLog) {}

  intercept(context: ExecutionContext, next: CallHandler): Observable<unknown> {
    const name = routeNameOf(context.getHandler());
    const action = name && (routes[name] as RouteSpec).audit;
    if (!action) return next.handle();
    const { actor, params } = context
      .switchToHttp()
      .getRequest<Request<Record<string, string>> & ApiRequest>();
    const { workspaceId, caseId, ...others } = params;
    return next.handle().pipe(
      mergeMap(async (reply: unknown) => {
        const subjectId = Object.values(others).at(-1);
        await this.audit.recordIn(workspaceId, { action, actorId: actor?.userId ?? null, caseId, subjectId });
        return reply;
      }),
    );
  }
}
