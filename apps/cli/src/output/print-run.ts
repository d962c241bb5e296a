import type { Walk } from '@trails/swarm';
import type { Evidence } from '../evidence/evidence';
import type { Question } from '../evidence/read-questions';
import type { Judged } from '../models/open-scorer';
import { report } from './report';
import { resultJson } from './result-json';
import { trecLines } from './trec';

export interface Layout {
  format: 'text' | 'json' | 'trec';
  k: number;
  /** The questions came from a file. */
  isBatch: boolean;
}

export interface FinishedRun {
  walk: Walk;
  scored?: Judged;
}

/** What `trails search` prints for one question. */
export function printRun(
  question: Question,
  { walk, scored }: FinishedRun,
  evidence: Evidence,
  layout: Layout,
): string {
  const { catalog } = evidence;
  if (layout.format === 'trec') {
    const ids = walk.ranking().map(({ fragmentId }) => catalog.recordId(fragmentId));
    return trecLines(question.id, ids, layout.k);
  }
  const result = walk.findings(layout.k);
  if (layout.format === 'text') {
    return `${report(question.text, result, (id) => catalog.show(id), scored)}\n${layout.isBatch ? '\n' : ''}`;
  }
  const run = {
    question: question.text,
    seed: walk.manifest.seed,
    graphHash: evidence.graph().hash,
    receiptsHash: walk.headHash(),
    scoring: scored?.scoring ?? { tier: 'keyword' },
    judgements: scored?.judgements.map((each) => ({ ...each, fragmentId: catalog.shownId(each.fragmentId) })),
  };
  const json = { ...run, ...resultJson(result, catalog) };
  return layout.isBatch
    ? `${JSON.stringify({ questionId: question.id, ...json })}\n`
    : `${JSON.stringify({ ...json, unreadable: evidence.contents.unreadable }, null, 2)}\n`;
}
