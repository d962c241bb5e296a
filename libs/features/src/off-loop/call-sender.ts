import type { INestApplicationContext } from '@nestjs/common';
import { createBirpc } from 'birpc';
import { Refusal, Unavailable } from '../core';
import type { LinkReply, Piece, Port, WorkerFunctions } from './link';
import { Loop } from './loop';
import { offLoopMethods } from './off-loop';

/** A worker that answers nothing for as long as the longest transaction may take is stuck. */
const TIMEOUT_MS = 660_000;

function valueOf<Value>(reply: LinkReply<Value>): Value {
  if ('value' in reply) return reply.value;
  const { status, message, retryAfterSeconds } = reply.refusal;
  throw new Refusal(status, message, retryAfterSeconds);
}

async function* streamOf(worker: WorkerFunctions, streamId: number): AsyncGenerator<Piece> {
  try {
    for (let pieces; (pieces = valueOf(await worker.pull(streamId))).length > 0;) yield* pieces;
  } finally {
    worker.drop(streamId).catch(() => undefined);
  }
}

/** In the API: every `@OffLoop` method is sent to the worker behind `port`. */
export function sendOffLoopCalls(services: INestApplicationContext, port: Port): void {
  const worker = createBirpc<WorkerFunctions>(
    {},
    {
      post: port.post,
      on: port.on,
      timeout: TIMEOUT_MS,
      onTimeoutError: () => {
        throw new Unavailable("The server's worker did not answer in time. Tell the operator.");
      },
    },
  );
  const lost = (): Error => new Unavailable("The server's worker stopped during this request. Try again.");
  port.onLoss?.(() => void worker.$rejectPendingCalls(({ reject }) => reject(lost())));
  for (const [name, { service, method }] of offLoopMethods) {
    services.get<Record<string, unknown>>(service)[method] = async (...values: unknown[]) => {
      const answer = valueOf(await worker.call(name, values));
      return 'result' in answer ? answer.result : streamOf(worker, answer.streamId);
    };
  }
  services.get(Loop).isApi = true;
}
