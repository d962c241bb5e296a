import { Socket } from 'node:net';
import { Client, type ClientConfig, type PoolConfig } from 'pg';

const BEAT_MS = 1000;
/** Counted in beats and not in time, so that a busy or sleeping process does not blame Postgres. */
const MISSED_BEATS = 5;

/** A cut fails the client's query, which reports it. With no listener, it would also end the process. */
class CutClient extends Client {
  constructor(config?: ClientConfig) {
    super(config);
    this.on('error', () => undefined);
  }
}

/**
 * After a failover, open connections neither answer nor close, and whatever uses them waits for ever. One
 * connection asks all the time. When it goes silent, every connection is cut, and their users open new ones.
 */
export class Heartbeat {
  private readonly sockets = new Set<Socket>();
  private client?: Promise<Client>;
  private asking?: Promise<boolean>;
  private timer?: NodeJS.Timeout;

  /** For every `pg` client and pool of this process. */
  readonly options: PoolConfig = {
    Client: CutClient,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
    stream: () => {
      const socket = new Socket().once('close', () => this.sockets.delete(socket));
      this.sockets.add(socket);
      return socket;
    },
  };

  constructor(private readonly url: string) {}

  async start(): Promise<void> {
    this.timer ??= setInterval(() => void this.isAnswering(), BEAT_MS);
    await this.isAnswering();
  }

  async stop(): Promise<void> {
    clearInterval(this.timer);
    await this.asking;
    await (await this.client)?.end();
  }

  isAnswering(): Promise<boolean> {
    return (this.asking ??= this.ask().finally(() => (this.asking = undefined)));
  }

  private async ask(): Promise<boolean> {
    const wasConnected = this.client !== undefined;
    let missed = 0;
    const patience = setInterval(() => ++missed === MISSED_BEATS && this.cutAll(), BEAT_MS);
    try {
      await (await (this.client ??= this.connect())).query('SELECT 1');
      return true;
    } catch {
      void this.client?.then(
        (client) => client.end(),
        () => undefined,
      );
      this.client = undefined;
    } finally {
      clearInterval(patience);
    }
    // A connection that Postgres closed says nothing of whether it takes a new one.
    return wasConnected && missed < MISSED_BEATS && this.ask();
  }

  private async connect(): Promise<Client> {
    const client = new CutClient({ connectionString: this.url, ...this.options });

    await client.connect();
    return client;
  }

  private cutAll(): void {
    for (const socket of this.sockets) socket.destroy();
  }
}
