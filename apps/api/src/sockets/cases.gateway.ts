import {
  type OnGatewayDisconnect,
  type OnGatewayInit,
  SubscribeMessage,
  WebSocketGateway,
} from '@nestjs/websockets';
import type { SocketPayload, SocketReply } from '@trails/contracts';
import { rooms } from '@trails/features/live';
import type { Server, Socket } from 'socket.io';
import { Seats } from './seats';
import { SocketGate } from './socket-gate';

@WebSocketGateway()
export class CasesGateway implements OnGatewayInit, OnGatewayDisconnect {
  constructor(
    private readonly gate: SocketGate,
    private readonly seats: Seats,
  ) {}

  afterInit(server: Server): void {
    server.use((socket, next) => void this.gate.admit(socket).then(next));
  }

  handleDisconnect(socket: Socket): void {
    this.seats.leaveAll(socket);
  }

  @SubscribeMessage('case.join')
  async join(socket: Socket, payload: SocketPayload<'case.join'>): Promise<SocketReply> {
    await this.seats.take(socket, payload);
    return { ok: true };
  }

  @SubscribeMessage('workspace.watch')
  async watch(socket: Socket, { workspaceId }: SocketPayload<'workspace.watch'>): Promise<SocketReply> {
    await socket.join(rooms.watchers(workspaceId));
    return { ok: true };
  }

  @SubscribeMessage('case.leave')
  async leave(socket: Socket, { caseId }: SocketPayload<'case.leave'>): Promise<SocketReply> {
    await this.seats.leave(socket, caseId);
    return { ok: true };
  }
}
