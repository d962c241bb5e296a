import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { TooOften, type WorkspaceScope } from '../core';

const WINDOW_MS = 60_000;

interface Window {
  requests: number;
  endsAtMs: number;
}

/** Holds workspaces to their request rate. It counts in memory, so that a request costs no write. */
@Injectable()
export class RequestMeter {
  private readonly windows = new LRUCache<string, Window>({ max: 100_000 });

  count({ workspaceId, userId }: WorkspaceScope, requestsPerMinute: number): void {
    const shared = this.windowOf(workspaceId);
    const own = this.windowOf(`${workspaceId}/${userId}`);
    // One runaway script must not lock out the admin who would revoke its token.
    const share = Math.ceil(requestsPerMinute / 2);
    if (own.requests >= share) {
      throw new TooOften(`One person may make ${share} requests a minute in this workspace.`, own.endsAtMs);
    }
    if (shared.requests >= requestsPerMinute) {
      throw new TooOften(`This workspace may make ${requestsPerMinute} requests a minute.`, shared.endsAtMs);
    }
    own.requests += 1;
    shared.requests += 1;
  }

  private windowOf(key: string): Window {
    const current = this.windows.get(key);
    if (current && current.endsAtMs > Date.now() && current.endsAtMs <= Date.now() + WINDOW_MS)
      return current;
    const next = { requests: 0, endsAtMs: Date.now() + WINDOW_MS };
    this.windows.set(key, next);
    return next;
  }
}
