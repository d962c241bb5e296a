import { Client, type ClientConfig } from 'pg';
import type { Namespace } from 'socket.io';
import { ClusterAdapterWithHeartbeat, type ClusterMessage, type ClusterResponse } from 'socket.io-adapter';

const CHANNEL = 'trails_sockets';
/** Postgres refuses a notification of 8,000 bytes. */
const PIECE_LENGTH = 7900;
const RECONNECT_MS = 500;

export interface FanOutEvents {
  onError(error: unknown): void;
  /** Messages may have been missed since the connection was lost. */
  onReconnect(): void;
}

/**
 * socket.io's fan-out over LISTEN and NOTIFY. The stock Postgres adapter passes large messages
 * through a table, so that a run's end overtakes its ticks; this one sends them in pieces, in order.
 */
export class PostgresFanOut extends ClusterAdapterWithHeartbeat {
  private client?: Client;
  private connecting: Promise<void>;
  private retry?: NodeJS.Timeout;
  private isClosed = false;
  private outgoing: (ClusterMessage | ClusterResponse)[] = [];
  private sending?: Promise<void>;
  private pieces: string[] = [];

  constructor(
    namespace: Namespace,
    private readonly connection: ClientConfig,
    private readonly events: FanOutEvents,
  ) {
    super(namespace, {});
    this.connecting = this.connect(false);
  }

  // eslint-disable-next-line @typescript-eslint/no-misused-promises -- socket.io awaits it.
  override async close(): Promise<void> {
    super.close();
    this.isClosed = true;
    clearTimeout(this.retry);
    await Promise.all([this.connecting, this.sending]);
    await this.client?.end();
  }

  protected doPublish(message: ClusterMessage | ClusterResponse): Promise<string> {
    this.outgoing.push(message);
    this.sending ??= this.send();
    return Promise.resolve('');
  }

  protected async doPublishResponse(_requester: string, response: ClusterResponse): Promise<void> {
    await this.doPublish(response);
  }

  private async connect(isAgain: boolean): Promise<void> {
    const client = new Client({
      ...this.connection,
      connectionTimeoutMillis: 10_000,
    });
    client.on('error', (error) => this.events.onError(error));
    client.on('notification', ({ payload }) => this.receive(payload ?? ''));
    client.once('end', () => {
      this.client = undefined;
      if (!this.isClosed)
        this.retry = setTimeout(() => void (this.connecting = this.connect(true)), RECONNECT_MS);
    });
    try {
      await client.connect();
      await client.query(`LISTEN ${CHANNEL}`);
      [this.client, this.pieces] = [client, []];
      if (isAgain) this.events.onReconnect();
    } catch (error) {
      this.events.onError(error);
      await client.end();
    }
  }

  /** What piles up during one statement goes out together in the next. */
  private async send(): Promise<void> {
    await this.connecting;
    while (this.outgoing.length > 0) {
      const text = Buffer.from(JSON.stringify(this.outgoing.splice(0))).toString('base64');
      const count = Math.ceil(text.length / PIECE_LENGTH);
      const pieces = Array.from(
        { length: count },
        (_, index) => `${count - index - 1} ${text.slice(index * PIECE_LENGTH, (index + 1) * PIECE_LENGTH)}`,
      );
      await this.client
        ?.query('SELECT pg_notify($1, piece) FROM unnest($2::text[]) piece', [CHANNEL, pieces])
        .catch((error: unknown) => this.events.onError(error));
    }
    this.sending = undefined;
  }

  /** One statement's notifications arrive together, each led by the number still to come. */
  private receive(payload: string): void {
    const [remaining, piece] = payload.split(' ');
    this.pieces.push(piece);
    if (remaining !== '0') return;
    try {
      const text = Buffer.from(this.pieces.splice(0).join(''), 'base64').toString();
      for (const message of JSON.parse(text) as ClusterMessage[]) this.onMessage(message);
    } catch (error) {
      this.events.onError(error);
    }
  }
}
