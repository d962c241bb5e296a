import type { IncomingMessage } from 'node:http';
import { Injectable } from '@nestjs/common';
import { Config } from '@trails/features/core';
import type { CookieOptions, Request } from 'express';

function firstOf(header: string | string[] | undefined): string | undefined {
  return header?.toString().split(',')[0].trim();
}

/** Where browsers reach this server, which behind a proxy is not where it listens. */
@Injectable()
export class Site {
  private readonly publicUrl?: string;

  constructor(config: Config) {
    this.publicUrl = config.settings.PUBLIC_URL;
  }

  /**
   * False where a browser sends this on behalf of another site. Programs send no `Origin`. Forwarding
   * headers need no trust here: another site cannot make a browser send them.
   */
  isOwn(request: IncomingMessage): boolean {
    const { origin, host, 'sec-fetch-site': relation } = request.headers;
    if (origin === undefined) return relation !== 'cross-site' && relation !== 'same-site';
    if (origin === this.publicUrl) return true;
    if (!URL.canParse(origin)) return false;
    const page = new URL(origin);
    // A page served without TLS may have been rewritten on the way.
    if (page.protocol !== 'https:' && this.isSecure(request)) return false;
    return page.host === host || page.host === firstOf(request.headers['x-forwarded-host']);
  }

  /** For links that go back to the caller only, so a forged header misleads nobody else. */
  urlOf(request: Request, path: string): string {
    const host = firstOf(request.headers['x-forwarded-host']) ?? request.headers.host;
    return `${this.publicUrl ?? `${this.isSecure(request) ? 'https' : 'http'}://${host}`}${path}`;
  }

  /** A reply with its `path` made into a whole `url`. */
  withUrl<Reply extends { path: string }>(
    request: Request,
    { path, ...reply }: Reply,
  ): Omit<Reply, 'path'> & { url: string } {
    return { ...reply, url: this.urlOf(request, path) };
  }

  cookieOptions(request: Request): CookieOptions {
    return { httpOnly: true, sameSite: 'lax', secure: this.isSecure(request) };
  }

  private isSecure({ headers }: IncomingMessage): boolean {
    const addresses = [this.publicUrl, headers.origin, `${firstOf(headers['x-forwarded-proto'])}:`];
    return addresses.some((address) => address?.startsWith('https:'));
  }
}
