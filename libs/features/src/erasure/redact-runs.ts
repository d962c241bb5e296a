import { isDeepStrictEqual } from 'node:util';
import { ERASED_TEXT, type Playback, type RunResult } from '@trails/contracts';
import type { Transaction } from '@trails/database';
import { citeFragments } from '../documents';
import { type Erasure, phraseFinder } from '../redaction';
import { eachRun, updateRun } from '../runs';
import { redactAnswer } from './redact-answer';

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
export async function redactRuns(tx: Transaction, erasure: Erasure): Promise<void> {
  const { caseId } = erasure;
  for await (const { id: runId, result, playback } of eachRun(tx, caseId, 'playback', 'result')) {
    if (!result) continue;
    const lostReasons = await redact(tx, erasure, reasonsIn(result, playback));
    const answer = result.answer && redactAnswer(result.answer, erasure);
    if (lostReasons || !isDeepStrictEqual(answer, result.answer))
      await updateRun(tx, { caseId, runId }, { result: { ...result, answer } });
  }
}

/** Every reason in a result, with the fragments that it is about. */
function reasonsIn(result: RunResult, playback: Playback | null): Reason[] {
  const reasons = result.linkReasons.map((text, index): Reason => {
    const link = playback?.links[index];
    return {
      text,
      ends: link ? [link.from, link.to] : [],
      redact: () => (result.linkReasons[index] = ERASED_TEXT),
    };
  });
  for (const entry of result.contrary) {
    const ends = [entry.fragmentId, entry.against ?? []].flat();
    reasons.push({ text: entry.reason, ends, redact: () => (entry.reason = ERASED_TEXT) });
  }
  for (const step of result.corridors.flatMap(({ steps }) => steps)) {
    const { link } = step;
    if (link)
      reasons.push({
        text: link.reason,
        ends: [link.from, link.to],
        redact: () => (link.reason = ERASED_TEXT),
      });
    // The question's words that a step covered are words of its passage too.

    if (step.terms.length > 0)
      reasons.push({ text: '', ends: [step.fragmentId], redact: () => (step.terms = []) });
  }
  return reasons.filter(({ text }) => text !== ERASED_TEXT);
}

/**
 * A reason goes when one of its ends is erased. Between fragments that stay, it may still spell a
 * name as only the erased document did, so it also goes when it borrows a word from there.
 */
async function redact(tx: Transaction, erasure: Erasure, reasons: Reason[]): Promise<boolean> {
  const heldWords = ({ text }: Reason): string[] =>
    (text.match(PARTICULARS) ?? []).filter((word) => erasure.held(word));
  const suspectEnds = reasons.filter((reason) => heldWords(reason).length > 0).flatMap(({ ends }) => ends);
  const cited = suspectEnds.length > 0 ? await citeFragments(tx, erasure.caseId, suspectEnds) : [];
  const finders = new Map(cited.map(({ id, text, title = '' }) => [id, phraseFinder([text, title])]));
  const tainted = reasons.filter(
    (reason) =>
      reason.ends.some((end) => erasure.touches(end)) ||
      heldWords(reason).some((word) => !reason.ends.some((end) => finders.get(end)?.(word))),
  );
  for (const reason of tainted) reason.redact();
  return tainted.length > 0;
}
