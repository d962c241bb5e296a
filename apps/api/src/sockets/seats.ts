import { type BeforeApplicationShutdown, Injectable } from '@nestjs/common';
import { SOCKET_RENEWAL_MS, type SocketPayload } from '@trails/contracts';
import { type CaseScope, Log, Refusal } from '@trails/features/core';
import { rooms } from '@trails/features/live';
import { PresenceService } from '@trails/features/teamwork';
import type { Socket } from 'socket.io';
import { actorOf, SocketGate } from './socket-gate';

interface Seat {
  scope: CaseScope;
  renewal: NodeJS.Timeout;
}

/**
 * Which of this process's sockets follow which cases. Removals end sockets at once, by a message; each
 * seat is also checked again on a timer, for sessions that expire and for a message that was lost.
 */
@Injectable()
export class Seats implements BeforeApplicationShutdown {
  private readonly seats = new Map<Socket, Map<string, Seat>>();
  /** Each socket's changes of presence, in order, so that a quick departure cannot overtake its arrival. */
  private readonly chores = new Map<Socket, Promise<void>>();
  private isClosing = false;

  constructor(
    private readonly gate: SocketGate,
    private readonly presence: PresenceService,
    private readonly log: Log,
  ) {}

  async take(socket: Socket, params: SocketPayload<'case.join'>): Promise<void> {
    if (this.isClosing || !socket.connected || this.seats.get(socket)?.has(params.caseId)) return;
    const scope = { ...params, userId: actorOf(socket).userId };
    const renewal = setInterval(
      () => void this.inTurn(socket, () => this.renew(socket, scope)),
      SOCKET_RENEWAL_MS,
    );
    this.seats.set(
      socket,
      (this.seats.get(socket) ?? new Map<string, Seat>()).set(scope.caseId, { scope, renewal }),
    );
    await socket.join([rooms.case(scope.caseId), rooms.workspace(scope.workspaceId)]);
    await this.inTurn(socket, async () => {
      // A removal between the gate's check and the join would have found no socket to end.
      if (await this.confirm(socket, scope)) await this.presence.arrive(scope, socket.id);
    });
  }

  async leave(socket: Socket, caseId: string): Promise<void> {
    const held = this.seats.get(socket);
    const seat = held?.get(caseId);
    if (!held || !seat) return;
    clearInterval(seat.renewal);
    held.delete(caseId);
    if (held.size === 0) this.seats.delete(socket);
    void socket.leave(rooms.case(caseId));
    await this.inTurn(socket, () => this.presence.leave(seat.scope, socket.id));
  }

  leaveAll(socket: Socket): void {
    for (const caseId of this.seats.get(socket)?.keys() ?? []) void this.leave(socket, caseId);
  }

  async beforeApplicationShutdown(): Promise<void> {
    this.isClosing = true;
    for (const socket of this.seats.keys()) this.leaveAll(socket);
    await Promise.all(this.chores.values());
  }

  private async renew(socket: Socket, scope: CaseScope): Promise<void> {
    if (await this.confirm(socket, scope)) await this.presence.renew(scope, socket.id);
  }

  /** Access that cannot be confirmed counts as lost. A client that still has it connects again. */
  private async confirm(socket: Socket, scope: CaseScope): Promise<boolean> {
    try {
      await this.gate.recheck(socket, 'case.join', scope);
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) this.log.error("A socket's access could not be checked", error);
      socket.disconnect(true);
      return false;
    }
  }

  private inTurn(socket: Socket, chore: () => Promise<void>): Promise<void> {
    const done: Promise<void> = (this.chores.get(socket) ?? Promise.resolve())
      .then(chore)
      .catch((error: unknown) => this.log.error('Presence was not recorded', error))
      .finally(() => this.chores.get(socket) === done && this.chores.delete(socket));
    this.chores.set(socket, done);
    return done;
  }
}
