import { Attempts } from './attempts';
import type { Llm } from './llm';
import { extractClaims, type Claim, type Page } from './tasks/claims';
import { proposeHypotheses, type ProposedHypothesis } from './tasks/hypotheses';

export interface Analysis {
  claims: Claim[];
  /** How many claims were dropped because their excerpt is not in their page. */
  droppedClaims: number;
  /** Three, or none. */
  hypotheses: ProposedHypothesis[];
  notes: string[];
}

/** Reads pages for claims, and proposes competing hypotheses from the claims that have a verbatim excerpt. */
export async function analysePages(llm: Llm, question: string, pages: Page[]): Promise<Analysis> {
  const attempts = new Attempts();
  const readings = await Promise.all(
    pages.map((page) => attempts.make(() => extractClaims(llm, question, page))),
  );
  const claims = readings.flatMap((reading) => reading?.claims ?? []);
  const unread = readings.filter((reading) => !reading).length;
  if (unread > 0) attempts.note(`${unread} of ${pages.length} pages were not read for claims.`);
  const hypotheses =
    claims.length > 0 ? await attempts.make(() => proposeHypotheses(llm, question, claims)) : [];
  return {
    claims,
    droppedClaims: readings.reduce((sum, reading) => sum + (reading?.dropped ?? 0), 0),
    hypotheses: hypotheses ?? [],
    notes: attempts.notes,
  };
}
