import PQueue from 'p-queue';
import { ModelError } from '../model-error';
import { ProxyFault } from './proxy-fault';

const CALLS_AT_ONCE = 4;
/** After one of these the next call would fail too. */
const LASTING_FAULTS: ProxyFault['kind'][] = [
  'no-key',
  'unreachable',
  'budget',
  'busy',
  'unknown-model',
  'retired',
];

/** Makes calls a few at a time, and turns a model's faults into notes for people. */
export class Attempts {
  private readonly queue = new PQueue({ concurrency: CALLS_AT_ONCE });
  private readonly noted = new Set<string>();
  private isHopeless = false;

  /** Sorted, so that they do not depend on the order in which replies came. */
  get notes(): string[] {
    return [...this.noted].sort();
  }

  note(text: string): void {
    this.noted.add(text);
  }

  /** Undefined when the call failed, or was not made because an earlier one showed that it would. */
  make<Value>(call: () => Promise<Value>): Promise<Value | undefined> {
    return this.queue.add(async () => {
      try {
        return this.isHopeless ? undefined : await call();
      } catch (error) {
        const isFault = error instanceof ModelError;
        this.isHopeless ||= !isFault || (error instanceof ProxyFault && LASTING_FAULTS.includes(error.kind));
        if (!isFault) throw error;
        this.note(error.message);
      }
    });
  }
}
