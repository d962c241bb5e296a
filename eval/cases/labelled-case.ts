import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { buildGraph, type CaseGraph } from '@trails/graph';
import { z } from 'zod';
import { loadEvidence } from '../../apps/cli/src/evidence/load-evidence';
import { Progress } from '../../apps/cli/src/output/progress';
import { readLines } from '../sets/beir';
import type { Split } from '../sets/question-set';

const alternativeSchema = z.object({
  file: z.string(),
  contains: z.string().optional(),
  /** For words that may not be quoted: how the SHA-256 of their plain form begins, and their length. */
  digest: z.string().optional(),
  length: z.int().optional(),
  page: z.int().optional(),
  lines: z.tuple([z.int(), z.int()]).optional(),
});
type Alternative = z.infer<typeof alternativeSchema>;

const questionSchema = z.object({
  text: z.string(),
  kind: z.string(),
  split: z.string(),
  answers: z.array(z.string()).default([]),
  verdict: z.string().optional(),
  pieces: z.array(z.array(alternativeSchema)),
});

export interface LabelledQuestion extends Omit<z.infer<typeof questionSchema>, 'pieces' | 'split'> {
  split?: string;
  /** For each passage that an answer needs, the fragments that hold it. Empty where nothing answers. */
  pieces: Set<number>[];
}

export interface LabelledCase {
  name: string;
  graph: CaseGraph;
  questions: LabelledQuestion[];
}

const QUESTIONS_FILE = 'questions.jsonl';

/** A case is given as its folder, or as `FOLDER=EVIDENCE` where the evidence or its index lies elsewhere. */
export function placesOf(path: string): { name: string; questions: string; evidence: string } {
  const [folder, evidence = join(folder, 'evidence')] = path.split('=');
  return { name: basename(resolve(folder)), questions: join(folder, QUESTIONS_FILE), evidence };
}

export function isCase(path: string): boolean {
  return existsSync(placesOf(path).questions);
}

export function loadCaseAt(path: string, ...splits: Split[]): Promise<LabelledCase> {
  const { name, evidence, questions } = placesOf(path);
  return loadCase(name, evidence, [questions], ...splits);
}

export async function loadCase(
  name: string,
  evidence: string,
  files: string[],
  ...splits: Split[]
): Promise<LabelledCase> {
  const { segments, catalog } = await loadEvidence([evidence], new Progress());
  const graph = buildGraph(segments);
  const { firsts } = graph.fragments;
  const names = graph.fragments.segments.map(({ documentId }) => catalog.namesOf(documentId));
  const holdersOf = (alternative: Alternative): number[] =>
    names.flatMap((known, at) => {
      if (!known.some((each) => `/${each}/`.includes(`/${alternative.file}/`))) return [];
      const fragments = Array.from(
        { length: firsts[at + 1] - firsts[at] },
        (_, offset) => firsts[at] + offset,
      );
      return fragments.filter((fragment) => holds(graph, fragment, alternative));
    });
  const labelled = (await Promise.all(files.map((file) => readLines(file, questionSchema)))).flat();
  const questions = labelled
    .filter((question) => splits.some((split) => split === question.split))
    .map((question) => ({
      ...question,
      pieces: question.pieces.map((piece) => new Set(piece.flatMap(holdersOf))),
    }));
  return { name, graph, questions };
}

export function plain(text: string): string {
  return text.replace(/\s+/g, ' ').toLowerCase();
}

const plainTexts = new WeakMap<CaseGraph, string[]>();

function holds(
  graph: CaseGraph,
  fragment: number,
  { page, lines, contains = '', digest, length = 0 }: Alternative,
): boolean {
  if (!plainTexts.has(graph)) plainTexts.set(graph, []);
  if (page === undefined && !lines) {
    const text = (plainTexts.get(graph)![fragment] ??= plain(graph.fragments.passage(fragment).text));
    if (digest === undefined) return text.includes(plain(contains));
    return [...text.matchAll(/[\p{L}\p{N}]+/gu)].some(({ index }) =>
      hash('sha256', text.slice(index, index + length)).startsWith(digest),
    );
  }
  const { text, locator } = graph.fragments.passage(fragment);
  if (!lines) return locator.page === page;
  return (
    locator.line !== undefined &&
    locator.line <= lines[1] &&
    locator.line + text.split('\n').length > lines[0]
  );
}
