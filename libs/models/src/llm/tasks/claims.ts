import { locateQuote } from '@trails/contracts';
import { z } from 'zod';
import { UnusableReply, type Llm, type Task } from '../llm';
import { objectsIn } from '../objects-in';
import { cut, modelText } from './model-text';

export interface Page {
  documentId: string;
  text: string;
}

export interface Claim {
  documentId: string;
  claim: string;
  /** Always `text.slice(start, end)` of its page. */
  excerpt: string;
  start: number;
  end: number;
  reliability: number;
}

export const READ_CHARACTERS = 24_000;
export const MOST_CLAIMS = 8;
export const LONGEST_CLAIM = 400;
/** A word or two is found in any page, and so vouches for nothing. */
const SHORTEST_EXCERPT = 12;
const LONGEST_EXCERPT = 1000;

const claimSchema = z.object({
  claim: modelText(LONGEST_CLAIM),
  excerpt: z.string(),
  reliability: z.number().min(0).max(1),
});
const replySchema = z.object({ claims: z.array(claimSchema) });

export function claimsTask(question: string, text: string): Task {
  return {
    prompt: 'claims/1',
    instructions:
      `List up to ${MOST_CLAIMS} factual claims that the page makes and that bear on the question. For each, give ` +
      'the claim in one sentence that stands alone; an excerpt of one or two sentences that says it, copied ' +
      'from the page character for character; and its reliability from 0 to 1: near 1 for a first-hand record, ' +
      'about 0.5 for a report that names its source, near 0 for rumour or opinion.',
    material: { question, page: cut(text, READ_CHARACTERS) },
    reply: replySchema,
    expectedTokens: 100 * MOST_CLAIMS,
  };
}

/** The page's claims that bear on the question, and how many were dropped because the page does not say so. */
export function extractClaims(
  llm: Llm,
  question: string,
  page: Page,
): Promise<{ claims: Claim[]; dropped: number }> {
  return llm.answer(claimsTask(question, page.text), [page.documentId], readClaims).then((given) => {
    const located = given.flatMap(({ excerpt, ...rest }) => {
      const span = locate(excerpt, page.text);
      return span ? [{ documentId: page.documentId, ...rest, ...span }] : [];
    });
    return { claims: located, dropped: given.length - located.length };
  });
}

function readClaims(text: string): z.output<typeof claimSchema>[] {
  const claims = objectsIn(text, claimSchema).filter(({ excerpt }) => excerpt.length <= LONGEST_EXCERPT);
  if (claims.length === 0 && objectsIn(text, replySchema).length === 0) {
    throw new UnusableReply('The reply did not hold a list of claims.');
  }
  return [...new Map(claims.map((claim) => [claim.claim, claim])).values()].slice(0, MOST_CLAIMS);
}

/** Only white space may differ, since models unwrap lines. The excerpt that is kept is the page's own. */
function locate(quoted: string, text: string): Pick<Claim, 'excerpt' | 'start' | 'end'> | undefined {
  const span =
    quoted.trim().replace(/\s+/g, ' ').length < SHORTEST_EXCERPT ? null : locateQuote(text, quoted);
  return span ? { excerpt: text.slice(span.start, span.end), ...span } : undefined;
}
