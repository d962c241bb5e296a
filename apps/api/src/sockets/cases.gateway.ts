import { type OnGatewayInit, SubscribeMessage, WebSocketGateway } from '@nestjs/websockets';
import type { SocketPayload, SocketReply } from '@trails/contracts';
import { rooms } from '@trails/features/platform/realtime';
import type { Server, Socket } from 'socket.io';
import { SocketGate } from './socket-gate';

@WebSocketGateway()
export class CasesGateway implements OnGatewayInit {
  constructor(private readonly gate: SocketGate) {}

  afterInit(server: Server): void {
    server.use((socket, next) => void this.gate.admit(socket).then(next));
  }

  @SubscribeMessage('case.join')
  async join(socket: Socket, payload: SocketPayload<'case.join'>): Promise<SocketReply> {
    await socket.join(rooms.case(payload.caseId));
    try {
      // A removal between the gate's check and the join would have found no socket to take out.
      await this.gate.require(socket, 'case.join', payload);
      return { ok: true };
    } catch (error) {
      await socket.leave(rooms.case(payload.caseId));
      return this.gate.refusal(error);
    }
  }

  @SubscribeMessage('case.leave')
  async leave(socket: Socket, { caseId }: SocketPayload<'case.leave'>): Promise<SocketReply> {
    await socket.leave(rooms.case(caseId));
    return { ok: true };
  }
}
