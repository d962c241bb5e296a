import type { RunRequest } from '@trails/contracts';
import type { CaseGraph } from '@trails/graph';
import { createManifest, Walk } from '@trails/swarm';
import type { Evidence } from '../evidence/evidence';
import type { Question } from '../evidence/read-questions';
import { type Layout, printRun } from '../output/print-run';

/** A command's questions, and all that decides what is printed for each but the evidence. */
export interface Batch {
  questions: Question[];
  settings: Omit<RunRequest, 'question'>;
  layout: Layout;
}

export function walkByKeywords(graph: CaseGraph, request: RunRequest): Walk {
  return new Walk(graph, createManifest(graph, request)).finish();
}

/** Answers ahead of a question's turn. A failure gives undefined: it is met again, and reported, in its turn. */
export function answerAhead(
  { questions, settings, layout }: Batch,
  index: number,
  evidence: Evidence,
): string | undefined {
  try {
    const question = questions[index];
    const walk = walkByKeywords(evidence.graph(), { ...settings, question: question.text });
    return printRun(question, { walk }, evidence, layout);
  } catch {
    return undefined;
  }
}
