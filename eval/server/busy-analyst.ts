import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { ApiError, IDEMPOTENCY_HEADER, routes } from '@trails/contracts';
import type { Random } from '../random';
import type { Analyst, CaseParams } from './team';

const ATTEMPTS = 2000;
const REQUEST_PATIENCE_MS = 20_000;

/** What the server said yes to. */
export interface Acknowledged {
  uploads: { id: string; text: string }[];
  runs: { id: string; question: string; seed: string }[];
  /** Each as `author/hypothesis/fragment`. */
  marks: Set<string>;
}

export interface Desk {
  /** Its evidence never changes, so each run's receipts are known beforehand. */
  searched: CaseParams;
  growing: CaseParams;
  questions: string[];
  fragmentIds: string[];
  acknowledged: Acknowledged;
  isOpen: boolean;
}

/** Sends the same request until it is acknowledged, as a careful client does. A refusal is a finding. */
async function insist<Reply>(
  send: (extras: { headers: Record<string, string>; signal: AbortSignal }) => Promise<Reply>,
): Promise<Reply> {
  const headers = { [IDEMPOTENCY_HEADER]: randomUUID() };
  for (let attempt = 1; ; attempt++) {
    try {
      return await send({ headers, signal: AbortSignal.timeout(REQUEST_PATIENCE_MS) });
    } catch (error) {
      const isRefusal =
        error instanceof ApiError && error.problem.status < 500 && error.problem.status !== 429;
      if (isRefusal || attempt === ATTEMPTS) throw error;
      await sleep(100);
    }
  }
}

/** Uploads, runs and marks until the desk closes. */
export async function keepBusy({ id: authorId, api }: Analyst, desk: Desk, random: Random): Promise<void> {
  const { searched, growing, acknowledged } = desk;
  for (let round = 0; desk.isOpen; round++) {
    const text = `Note ${round} of ${authorId}.`;
    const files = [{ name: 'note.txt', content: new Blob([text]) }];
    const { documents } = await insist((extras) =>
      api(routes.uploadDocuments, { params: growing, files, ...extras }),
    );
    acknowledged.uploads.push({ id: documents[0].id, text });

    const asked = { question: random.pick(desk.questions), seed: String(round) };
    const run = await insist((extras) =>
      api(routes.startRun, { params: searched, body: { ...asked, cold: true }, ...extras }),
    );
    acknowledged.runs.push({ id: run.id, ...asked });

    const mark = {
      hypothesisId: run.hypothesisId,
      target: 'fragment',
      targetId: random.pick(desk.fragmentIds),
      label: 'keep',
    } as const;
    await insist(({ signal }) => api(routes.setMark, { params: searched, body: mark, signal }));
    acknowledged.marks.add(`${authorId}/${mark.hypothesisId}/${mark.targetId}`);
    await sleep(random.integer(0, 1000));
  }
}
