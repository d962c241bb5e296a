import { Injectable } from '@nestjs/common';
import {
  type SocketEventName,
  socketEvents,
  type SocketEventSpec,
  type SocketReply,
} from '@trails/contracts';
import { AccessService, type Actor } from '@trails/features/access';
import { Log, notFound, parseInput } from '@trails/features/core';
import { rooms } from '@trails/features/live';
import type { Event, Socket } from 'socket.io';
import { Authenticator } from '../auth/authenticator';
import { toProblem } from '../http/problem';

const UNSCREENED_EVENTS = 100;

export function actorOf(socket: Socket): Actor {
  return (socket.data as { actor: Actor }).actor;
}

/** Holds sockets to the rules of HTTP: a live session, and a declared rule for every event. */
@Injectable()
export class SocketGate {
  constructor(
    private readonly authenticator: Authenticator,
    private readonly access: AccessService,
    private readonly log: Log,
  ) {}

  /** Returns the error to turn the connection down with, if any. */
  async admit(socket: Socket): Promise<Error | undefined> {
    try {
      const actor = await this.authenticator.identify(socket.request);
      if (!actor) return new Error('Sign in first.');
      socket.data = { actor };
      await socket.join([rooms.user(actor.userId), rooms.session(actor.sessionId)]);
      this.screenInOrder(socket);
      return undefined;
    } catch (error) {
      return new Error(toProblem(error, this.log).detail);
    }
  }

  /** Throws unless the socket's person could still send this event. */
  async recheck(socket: Socket, name: SocketEventName, payload: unknown): Promise<void> {
    await this.access.require(socketEvents[name], await this.authenticator.identify(socket.request), payload);
  }

  /** One event at a time, or a leave could overtake its join, and one socket could take every connection. */
  private screenInOrder(socket: Socket): void {
    let turn = Promise.resolve();
    let waiting = 0;
    socket.use((event, next) => {
      waiting += 1;
      if (waiting > UNSCREENED_EVENTS) socket.disconnect(true);
      turn = turn.then(async () => {
        if (socket.connected) await this.screen(socket, event, next);
        waiting -= 1;
      });
    });
  }

  private async screen(socket: Socket, event: Event, next: () => void): Promise<void> {
    const [name, payload] = event as [string, unknown];
    try {
      if (!Object.hasOwn(socketEvents, name)) throw notFound('socket event');
      const spec: SocketEventSpec = socketEvents[name as SocketEventName];
      await this.access.admit(name, spec, await this.authenticator.identify(socket.request), payload);
      event[1] = parseInput(spec.payload, payload, 'payload');
      next();
    } catch (error) {
      const reply: unknown = event.at(-1);
      const refusal: SocketReply = { ok: false, problem: toProblem(error, this.log) };
      if (typeof reply === 'function') (reply as (result: SocketReply) => void)(refusal);
    }
  }
}
