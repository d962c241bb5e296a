import PQueue from 'p-queue';

/** Lets a few tasks of each key run at once. The rest wait in memory, holding nothing. */
export class Places {
  private readonly queues = new Map<string, PQueue>();

  constructor(private readonly concurrency: number) {}

  async take<Result>(key: string, task: () => Promise<Result>): Promise<Result> {
    let queue = this.queues.get(key);
    if (!queue) {
      this.queues.set(key, (queue = new PQueue({ concurrency: this.concurrency })));
      queue.once('idle', () => this.queues.delete(key));
    }
    return queue.add(task);
  }
}
