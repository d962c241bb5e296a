import { type MessagePort, workerData } from 'node:worker_threads';
import type { GraphEdit } from '@trails/contracts';
import { CheckpointReader, decodeSegment } from '@trails/graph';
import type { SharedKeys } from '../evidence/catalog';
import { Evidence } from '../evidence/evidence';
import { answerAhead, type Batch } from './batch';
import { Turns } from './turns';

export interface HelperJob {
  batch: Batch;
  documents: { bytes: Uint8Array; names: string[] }[];
  edits?: GraphEdit[];
  checkpoint: Uint8Array;
  sharedKeys: SharedKeys;
  counters: Turns['counters'];
  port: MessagePort;
}

export type HelperAnswer = [index: number, printed: string | undefined];

function help({ batch, edits, sharedKeys, counters, port, ...job }: HelperJob): void {
  const documents = job.documents.map(({ bytes, names }) => ({ segment: decodeSegment(bytes), names }));
  const checkpoint = new CheckpointReader();
  checkpoint.push(job.checkpoint);
  const evidence = new Evidence({ documents, unreadable: [], edits }, { checkpoint, sharedKeys });
  // Before any question is claimed, so that the output does not wait for it.
  evidence.graph();
  for (const index of new Turns(batch.questions.length, counters)) {
    port.postMessage([index, answerAhead(batch, index, evidence)] satisfies HelperAnswer);
  }
}

help(workerData as HelperJob);
