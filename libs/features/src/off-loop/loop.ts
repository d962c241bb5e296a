import { Injectable } from '@nestjs/common';

/** Keeps whole cases out of the API's process. */
@Injectable()
export class Loop {
  isApi = false;

  requireWorker(): void {
    if (this.isApi) throw new Error('The API asked for a whole case. Mark the method with @OffLoop.');
  }
}
