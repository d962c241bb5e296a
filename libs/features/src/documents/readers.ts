import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { ReaderPool } from '@trails/documents';

/** This process's readers. None runs until a file needs one. */
@Injectable()
export class Readers implements OnModuleDestroy {
  readonly pool = new ReaderPool();
  /** Apart, so that a long scan keeps no typed file or page picture waiting. */
  readonly scanPool = new ReaderPool();

  /** This comes before the worker waits for its jobs, so a long scan does not hold up a shutdown. */
  onModuleDestroy(): void {
    this.pool.close();
    this.scanPool.close();
  }
}
