import { formatUsd } from '@trails/contracts';
import { ModelError } from '../model-error';

/** Accounts for calls. A call is opened before it is sent, so that a crash cannot hide it. */
export interface Meter {
  /** Throws `ModelError` if the call would pass the cap, or must not be repeated. */
  open(callKey: string, mostUsd: number): Promise<void>;
  /** `unbilled` forgets the call, so that it may be made again. */
  close(callKey: string, costUsd: number | 'unbilled'): Promise<void>;
}

/** Holds the calls of one command under a cap. */
export class CommandMeter implements Meter {
  private readonly setAsideUsd = new Map<string, number>();
  private committedUsd = 0;

  constructor(private readonly capUsd: number) {}

  open(callKey: string, mostUsd: number): Promise<void> {
    if (this.committedUsd + mostUsd > this.capUsd) {
      return Promise.reject(new ModelError(`More calls could pass the --cap of ${formatUsd(this.capUsd)}.`));
    }
    this.setAsideUsd.set(callKey, mostUsd);
    this.committedUsd += mostUsd;
    return Promise.resolve();
  }

  close(callKey: string, costUsd: number | 'unbilled'): Promise<void> {
    this.committedUsd += (costUsd === 'unbilled' ? 0 : costUsd) - (this.setAsideUsd.get(callKey) ?? 0);
    this.setAsideUsd.delete(callKey);
    return Promise.resolve();
  }
}
