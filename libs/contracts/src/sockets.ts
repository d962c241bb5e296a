import { z } from 'zod';
import type { Playback } from './engine';
import { type AccessRule, caseParams, type Problem, timestampSchema, workspaceParams } from './http';

/** A stored, numbered change to a case. It holds ids only; clients fetch what changed. */
export const caseEventSchema = z
  .object({
    caseId: z.uuid(),
    sequence: z.int().describe('Counts from 1 within the case, with no gaps'),
    type: z.string().describe('`subject.verb`, such as `run.finished` or `documents.read`'),
    subjectId: z.string().nullable(),
    actorId: z.uuid().nullable(),
    createdAt: timestampSchema,
  })
  .meta({ id: 'CaseEvent' });
export type CaseEvent = z.infer<typeof caseEventSchema>;

export interface SocketEventSpec extends AccessRule {
  payload: z.ZodType;
}

/** Every event that a client may send. */
export const socketEvents = {
  'case.join': { access: 'case:read', payload: caseParams },
  'workspace.watch': { access: 'workspace:member', payload: workspaceParams },
  'case.leave': { access: 'signed-in', allowTokens: true, payload: caseParams },
} as const satisfies Record<string, SocketEventSpec>;

export type SocketEventName = keyof typeof socketEvents;
export type SocketPayload<Name extends SocketEventName> = z.output<(typeof socketEvents)[Name]['payload']>;
export type SocketReply = { ok: true } | { ok: false; problem: Problem };

export type ClientToServerEvents = {
  [Name in SocketEventName]: (payload: SocketPayload<Name>, reply: (result: SocketReply) => void) => void;
};

export interface RunTicks {
  caseId: string;
  runId: string;
  /** The tables so far, and the ticks since the last batch. */
  playback: Playback;
}

export interface ServerToClientEvents {
  'case.event': (event: CaseEvent) => void;
  'case.presence': (presence: { caseId: string; people: { id: string; name: string }[] }) => void;
  /** Sent on every save, which is too often for a stored event. */
  'report.saved': (saved: { caseId: string; revision: number }) => void;
  'run.ticks': (batch: RunTicks) => void;
  /** Its cases, people or roles may have changed. It says no more, because each member sees a different part. */
  'workspace.changed': (change: { workspaceId: string }) => void;
}

export const SOCKET_PATH = '/api/socket';

/** How often a socket's access is checked again, and its presence renewed. */
export const SOCKET_RENEWAL_MS = 20_000;
