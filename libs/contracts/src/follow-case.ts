import type { Socket } from 'socket.io-client';
import type { ApiClient, Problem } from './http';
import { routes } from './routes';
import {
  type CaseEvent,
  type ClientToServerEvents,
  type ServerToClientEvents,
  SOCKET_RENEWAL_MS,
} from './sockets';

export type ApiSocket = Socket<ServerToClientEvents, ClientToServerEvents>;

export interface Following {
  socket: ApiSocket;
  api: ApiClient;
  params: { workspaceId: string; caseId: string };
  /** The last event that the caller knows of. Without it, following starts at the case's latest. */
  after?: number;
  onEvent: (event: CaseEvent) => void;
  /** Called at each join, the first and those after a lost connection, once caught up. */
  onJoin?: (refusal?: Problem) => void;
}

/**
 * Hands over each of a case's events exactly once and in order. The socket is only the fast way:
 * whatever it skips, repeats or reorders is put right from the stored, numbered events.
 */
export class CaseFollower {
  private last?: number;
  private isStopped = false;
  private wasRefused = false;
  private work = Promise.resolve();
  private readonly timer = setInterval(() => this.renew(), SOCKET_RENEWAL_MS);

  constructor(private readonly following: Following) {
    this.last = following.after;
    following.socket.on('connect', this.join).on('case.event', this.receive);
    if (following.socket.connected) this.join();
  }

  stop(): void {
    const { socket, params } = this.following;
    this.isStopped = true;
    clearInterval(this.timer);
    socket.off('connect', this.join).off('case.event', this.receive);
    if (socket.connected) socket.emit('case.leave', params, () => undefined);
  }

  private readonly join = (): void => {
    const { socket, params, onJoin } = this.following;
    socket.emit('case.join', params, (reply) => {
      this.wasRefused = !reply.ok;
      if (reply.ok) this.inTurn(() => this.catchUp());
      this.inTurn(() => onJoin?.(reply.ok ? undefined : reply.problem));
    });
  };

  private readonly receive = (event: CaseEvent): void => {
    if (event.caseId !== this.following.params.caseId) return;
    this.inTurn(async () => {
      this.last ??= event.sequence - 1;
      if (event.sequence > this.last + 1) await this.catchUp();
      this.handOver(event);
    });
  };

  /** A refusal may have been a rate limit, and a lost event with none after it leaves no gap to notice. */
  private renew(): void {
    if (this.wasRefused && this.following.socket.connected) this.join();
    else this.inTurn(() => this.catchUp());
  }

  /** A step that fails leaves `last` where it was, so a later one makes up for it. */
  private inTurn(step: () => Promise<void> | void): void {
    this.work = this.work.then(() => (this.isStopped ? undefined : step())).catch(() => undefined);
  }

  private async catchUp(): Promise<void> {
    const { api, params } = this.following;
    if (this.last === undefined) {
      const { items } = await api(routes.listActivity, { params, query: { limit: 1 } });
      this.last = items.at(0)?.sequence ?? 0;
      return;
    }
    for (let more = true; more && !this.isStopped;) {
      const page = await api(routes.listActivity, { params, query: { after: this.last, limit: 1000 } });
      for (const event of page.items) this.handOver(event);
      more = page.nextCursor !== null;
    }
  }

  private handOver(event: CaseEvent): void {
    if (this.isStopped || event.sequence - 1 !== this.last) return;
    this.last = event.sequence;
    this.following.onEvent(event);
  }
}
