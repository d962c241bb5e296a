import { randomInt } from 'node:crypto';
import type { INestApplicationContext } from '@nestjs/common';
import { createBirpc } from 'birpc';
import { LRUCache } from 'lru-cache';
import { found, Log, toRefusal } from '../core';
import type { LinkReply, Piece, Port, WorkerFunctions } from './link';
import { offLoopMethods } from './off-loop';

type Stream = AsyncGenerator<Piece>;
type Method = (...values: unknown[]) => Promise<unknown>;

const BYTES_PER_PULL = 256 * 1024;
/** A download whose reader has gone is let go of after this long. */
const STREAM_IDLE_MS = 600_000;

function isStream(value: unknown): value is Iterable<Piece> | AsyncIterable<Piece> {
  if (typeof value !== 'object' || value === null) return false;
  return Symbol.asyncIterator in value || 'next' in value;
}

async function* streamOf(pieces: Iterable<Piece> | AsyncIterable<Piece>): Stream {
  yield* pieces;
}

async function nextPieces(stream: Stream): Promise<Piece[]> {
  const pieces: Piece[] = [];
  for (let length = 0; length < BYTES_PER_PULL;) {
    const next = await stream.next();
    if (next.done) break;
    pieces.push(next.value);
    length += next.value.length;
  }
  return pieces;
}

/** In a worker: answers the `@OffLoop` calls of the API behind `port`. */
export function takeOffLoopCalls(services: INestApplicationContext, { post, on }: Port): void {
  const streams = new LRUCache<number, Stream>({
    ttl: STREAM_IDLE_MS,
    ttlAutopurge: true,
    updateAgeOnGet: true,
    dispose: (stream) => void stream.return(undefined).catch(() => undefined),
  });
  const log = services.get(Log);
  const replyTo = async <Value>(work: () => Promise<Value>): Promise<LinkReply<Value>> => {
    try {
      return { value: await work() };
    } catch (error) {
      const { status, message, retryAfterSeconds } = toRefusal(error, log);
      return { refusal: { status, message, retryAfterSeconds } };
    }
  };
  const functions: WorkerFunctions = {
    call: (name, values) =>
      replyTo(async () => {
        const { service, method } = offLoopMethods.get(name)!;
        const result = await services.get<Record<string, Method>>(service)[method](...values);
        if (!isStream(result)) return { result };
        // Random, so that a worker that was started again takes no earlier stream for its own.
        const streamId = randomInt(2 ** 47);
        streams.set(streamId, streamOf(result));
        return { streamId };
      }),
    pull: (streamId) => replyTo(() => nextPieces(found(streams.get(streamId), 'download'))),
    drop: (streamId) => Promise.resolve(void streams.delete(streamId)),
  };
  createBirpc({ ...functions }, { post, on });
}
