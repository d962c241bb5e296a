/** One end of the channel between an API process and its worker. */
export interface Port {
  post(this: void, message: unknown): void;
  on(this: void, listener: (message: unknown) => void): void;
  /** The other end has died, and will answer nothing that was sent so far. */
  onLoss?(listener: () => void): void;
}

export type Piece = string | Uint8Array;

export type LinkReply<Value> =
  { value: Value } | { refusal: { status: number; message: string; retryAfterSeconds?: number } };

export interface WorkerFunctions {
  call(name: string, values: unknown[]): Promise<LinkReply<{ result: unknown } | { streamId: number }>>;
  /** The next pieces of a stream. None means its end. */
  pull(streamId: number): Promise<LinkReply<Piece[]>>;
  drop(streamId: number): Promise<void>;
}
