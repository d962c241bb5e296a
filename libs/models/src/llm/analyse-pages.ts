import { Attempts } from './attempts';
import type { Llm, Task } from './llm';
import {
  claimsTask,
  extractClaims,
  LONGEST_CLAIM,
  MOST_CLAIMS,
  READ_CHARACTERS,
  type Claim,
  type Page,
} from './tasks/claims';
import {
  hypothesesTask,
  MOST_CLAIMS_SHOWN,
  proposeHypotheses,
  type ProposedHypothesis,
} from './tasks/hypotheses';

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

/** For an estimate: what `analysePages` asks where every page is long and full of claims. */
export function largestAnalysis(pageCount: number): Task[] {
  const claim = { claim: 'x'.repeat(LONGEST_CLAIM), reliability: 1 };
  const claims = Array.from({ length: Math.min(MOST_CLAIMS_SHOWN, pageCount * MOST_CLAIMS) }, () => claim);
  const reading = claimsTask('', 'x'.repeat(READ_CHARACTERS));
  return [...Array.from({ length: pageCount }, () => reading), hypothesesTask('', claims)];
}
