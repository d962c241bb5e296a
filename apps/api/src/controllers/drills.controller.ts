import type { Socket } from 'node:net';
import { Controller } from '@nestjs/common';
import { DrillsService } from '@trails/features/drill';
import { listeningUrl } from '../http/listening-url';
import { type Call, Checked, type Reply, Route } from '../http/route';

/** Taken from the connection and never from a header, so a caller cannot send a drill's tokens elsewhere. */
function ownUrlOf({ localAddress = '', localPort = 0 }: Socket): string {
  return listeningUrl(localAddress, localPort);
}

@Controller()
export class DrillsController {
  constructor(private readonly drills: DrillsService) {}

  @Route('startDrill')
  async startDrill(@Checked() { scope, body, request }: Call<'startDrill'>): Reply<'startDrill'> {
    return this.drills.start(scope, body.hypothesisId, ownUrlOf(request.socket));
  }

  @Route('listDrills')
  async listDrills(@Checked() { scope, query }: Call<'listDrills'>): Reply<'listDrills'> {
    return this.drills.list(scope, query);
  }

  @Route('getDrill')
  async getDrill(@Checked() { scope }: Call<'getDrill'>): Reply<'getDrill'> {
    return this.drills.read(scope);
  }
}
