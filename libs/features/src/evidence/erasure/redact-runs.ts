import { isDeepStrictEqual } from 'node:util';
import { ERASED_TEXT, type Playback, type RunResult } from '@trails/contracts';
import type { Tenant } from '@trails/database';
import type { Erasure } from '../evidence-hooks';
import { citeFragments } from '../fragment-rows';
import { phraseFinder } from './phrases';
import { redactAnswer } from './redact-answer';

const RUNS_PER_PAGE = 100;
/** Names and figures. The lower-case words of a reason are its wording, or are in both of its ends. */
export const PARTICULARS = /[\p{Lu}\p{Lo}\d][\p{L}\p{M}\d]*/gu;

interface Reason {
  text: string;
  ends: string[];
  redact(): void;
}

/**
 * Takes erased evidence out of the stored results of runs. Manifests, receipts and playbacks hold only
 * the question, ids and numbers, so they stay as they are and their hashes still hold.
 */
export async function redactRuns(tenant: Tenant, erasure: Erasure): Promise<void> {
  for (let after: string | undefined; ;) {
    const runs = await tenant.db.run.findMany({
      where: { caseId: erasure.caseId, hash: { not: null }, id: { gt: after } },
      select: { id: true, playback: true, result: true },
      orderBy: { id: 'asc' },
      take: RUNS_PER_PAGE,
    });
    if (runs.length === 0) return;
    for (const run of runs) {
      after = run.id;
      const result = run.result as RunResult | null;
      if (!result) continue;
      const lostReasons = await redact(tenant, erasure, reasonsIn(result, run.playback as Playback | null));
      const answer = result.answer && redactAnswer(result.answer, erasure);
      if (lostReasons || !isDeepStrictEqual(answer, result.answer))
        await tenant.db.run.updateMany({ where: { id: run.id }, data: { result: { ...result, answer } } });
    }
  }
}

/** Every `reason` in a result, wherever it stands, with the fragments that it is about. */
function reasonsIn(result: RunResult, playback: Playback | null): Reason[] {
  const reasons = result.linkReasons.map((text, index): Reason => {
    const link = playback?.links[index];
    return {
      text,
      ends: link ? [link.from, link.to] : [],
      redact: () => (result.linkReasons[index] = ERASED_TEXT),
    };
  });
  const visit = (value: unknown): void => {
    if (typeof value !== 'object' || value === null) return;
    const entry = value as Record<string, unknown>;
    const ends = [entry.from, entry.to, entry.fragmentId, entry.against].filter(
      (end) => typeof end === 'string',
    );
    for (const [key, inner] of Object.entries(entry)) {
      if (typeof inner !== 'string') visit(inner);
      else if (/reason$/i.test(key))
        reasons.push({ text: inner, ends, redact: () => (entry[key] = ERASED_TEXT) });
    }
  };
  visit(result);
  // The question's words that a step covered are words of its passage too.
  for (const step of result.corridors.flatMap(({ steps }) => steps)) {
    if (step.terms.length > 0)
      reasons.push({ text: '', ends: [step.fragmentId], redact: () => (step.terms = []) });
  }
  return reasons.filter(({ text }) => text !== ERASED_TEXT);
}

/**
 * A reason goes when one of its ends is erased. Between fragments that stay, it may still spell a
 * name as only the erased document did, so it also goes when it borrows a word from there.
 */
async function redact(tenant: Tenant, erasure: Erasure, reasons: Reason[]): Promise<boolean> {
  const heldWords = ({ text }: Reason): string[] =>
    (text.match(PARTICULARS) ?? []).filter((word) => erasure.held(word));
  const suspectEnds = reasons.filter((reason) => heldWords(reason).length > 0).flatMap(({ ends }) => ends);
  const cited = suspectEnds.length > 0 ? await citeFragments(tenant, erasure.caseId, suspectEnds) : [];
  const finders = new Map(cited.map(({ id, text, title = '' }) => [id, phraseFinder([text, title])]));
  const tainted = reasons.filter(
    (reason) =>
      reason.ends.some((end) => erasure.touches(end)) ||
      heldWords(reason).some((word) => !reason.ends.some((end) => finders.get(end)?.(word))),
  );
  for (const reason of tainted) reason.redact();
  return tainted.length > 0;
}
