import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import { routes, type RouteSpec } from '@trails/contracts';
import { AccessService } from '@trails/features/access';
import { Refusal } from '@trails/features/core';
import type { Request } from 'express';
import { type ApiRequest, routeNameOf } from '../http/route';
import { Authenticator } from './authenticator';
import { Site } from './site';

/** Stands before every HTTP handler, and denies one that declares no rule. */
@Injectable()
export class AccessGuard implements CanActivate {
  constructor(
    private readonly authenticator: Authenticator,
    private readonly access: AccessService,
    private readonly site: Site,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    // Socket events meet the same rules in the gateway, before any handler is looked up.
    if (context.getType() === 'ws') return true;
    const name = routeNameOf(context.getHandler());
    if (!name) return false;
    const spec: RouteSpec = routes[name];
    const request = context.switchToHttp().getRequest<Request & ApiRequest>();
    if (spec.method !== 'GET' && !this.site.isOwn(request)) {
      throw new Refusal(
        403,
        "This request comes from another site. Behind a proxy, set PUBLIC_URL to the server's address.",
      );
    }
    request.actor = spec.access === 'public' ? null : await this.authenticator.identify(request);
    await this.access.admit(name, spec, request.actor, request.params);
    return true;
  }
}
