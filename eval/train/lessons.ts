import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { RunRequest } from '@trails/contracts';
import type { CaseGraph } from '@trails/graph';
import {
  createManifest,
  hashOfWeights,
  Walk,
  type Judgements,
  type Manifest,
  type Weights,
} from '@trails/swarm';
import { median } from 'simple-statistics';
import { isCase, loadCase, placesOf, type LabelledCase, type LabelledQuestion } from '../cases/labelled-case';
import { generateCase } from '../planted/generate-case';
import { PlantedWalker } from '../planted/walk-planted';
import { times } from '../random';
import { generateSet } from '../sets/generate-set';
import { IndexedCorpus } from '../sets/indexed-corpus';
import { hasTitles, loadSet, withTitles } from '../sets/load-set';
import { isMultiHop, onlyHaystack, type QuestionSet } from '../sets/question-set';

/** One train question, with the passages that its answer needs. */
export interface Lesson {
  set: string;
  /** It is a question on a case, whose labels say what is right. A retrieval set's say only what is relevant. */
  isOfCase: boolean;
  /** It is written in a real language, so that a model can judge it. */
  isOfModels?: boolean;
  graph: CaseGraph;
  request: RunRequest;
  question: LabelledQuestion;
  /** How much it counts in the fit. */
  weight: number;
  judgements?: Judgements;
}

const OWN_QUESTIONS = join(__dirname, '../../../eval/cases/questions');
/** However many questions a retrieval set has, it counts for this many questions on a case. */
const SET_WORTH = 150;
const PARAGRAPH_CHARACTERS = 2000;
const GENERATED_WORTH = 40;
const PLANTED_CASES = 40;

/** The train splits of cases and BEIR folders, the project's own questions on them, and generated ones. */
export async function loadLessons(paths: string[]): Promise<Lesson[]> {
  const lessons = [...plantedLessons(), ...(await ofSet(generateSet('train', 400, 100), GENERATED_WORTH))];
  for (const path of paths) {
    const { name, questions, evidence } = placesOf(path);
    const own = [join(OWN_QUESTIONS, `${name}.jsonl`)].filter(existsSync);
    if (isCase(path)) {
      lessons.push(...ofCase(await loadCase(name, evidence, [questions, ...own], 'train')));
      continue;
    }
    const ofItself = await ofSet(await loadSet(path, 'train'), SET_WORTH);
    lessons.push(...ofItself.map((lesson) => ({ ...lesson, isOfModels: lesson.set === name })));
    if (own.length > 0)
      lessons.push(...ofCase(await loadCase(`${name} questions`, join(path, 'corpus.jsonl'), own, 'train')));
  }
  return lessons;
}

export function manifestOf({ graph, request, judgements }: Lesson, weights: Weights): Manifest {
  return {
    ...createManifest(graph, request),
    weightsHash: hashOfWeights(weights),
    ...(judgements && { judgements }),
  };
}

export function walkOf(lesson: Lesson, weights: Weights): Walk {
  return new Walk(lesson.graph, manifestOf(lesson, weights), weights).finish();
}

function ofCase({ name, graph, questions }: LabelledCase): Lesson[] {
  return questions.map((question) => ({
    set: name,
    isOfCase: true,
    isOfModels: true,
    graph,
    request: { question: question.text, seed: 'train' },
    question,
    weight: 1,
  }));
}

function isOfParagraphs(set: QuestionSet): boolean {
  return median(onlyHaystack(set).records.map(({ text }) => text.length)) < PARAGRAPH_CHARACTERS;
}

/** Real evidence has no titles, so a multi-hop set of paragraphs is learned with them folded into the text as well. */
async function ofSet(set: QuestionSet, worth: number): Promise<Lesson[]> {
  const isChained = isMultiHop(set);
  const lessons: Lesson[] = [];
  for (const variant of isChained && hasTitles(set) && isOfParagraphs(set)
    ? [set, withTitles(set, 'folded')]
    : [set]) {
    const { records, questions } = onlyHaystack(variant);
    const corpus = await IndexedCorpus.of(records);
    const byKey = new Map<string, number[]>();
    times(corpus.graph.fragmentCount, (at) =>
      byKey.set(corpus.passageId(at), [...(byKey.get(corpus.passageId(at)) ?? []), at]),
    );
    for (const { text, gold, hops = 1 } of questions.filter((each) => each.gold.size > 0)) {
      const passages = Array.from(gold.keys(), (key) => byKey.get(key) ?? []);
      const pieces = (hops > 1 ? passages : [passages.flat()]).map((piece) => new Set(piece));
      const question = { text, kind: hops > 1 ? 'join' : 'single', answers: [], pieces };
      const request = { question: text, seed: 'train' };
      lessons.push({ set: variant.name, isOfCase: false, graph: corpus.graph, request, question, weight: 0 });
    }
  }
  return lessons.map((lesson) => ({ ...lesson, weight: worth / lessons.length }));
}

/** Theories to be traced over long chains, from a picked start and without one. */
function plantedLessons(): Lesson[] {
  const lessons = (['typed', 'names'] as const).flatMap((links) =>
    times(PLANTED_CASES, (at) => new PlantedWalker(generateCase(`train-${at + 1}`, { links }))).flatMap(
      (walker) => {
        const { start, chains, bridge } = walker.planted.truth;
        return chains.flatMap((chain, hypothesis) => {
          const request = walker.request(hypothesis, 'train');
          const approach = hypothesis === bridge.hypothesis ? [bridge.approach, bridge.fragment] : [];
          const lessonOf = (asked: RunRequest, keys: string[]): Omit<Lesson, 'weight'> => {
            const pieces = keys.map((key) => new Set([walker.fragmentOf(key)]));
            const question = { text: request.question, kind: 'join', answers: [], pieces };
            return {
              set: `planted, ${links}${asked.start ? ', picked start' : ''}`,
              isOfCase: false,
              graph: walker.graph,
              request: asked,
              question,
            };
          };
          return [
            lessonOf(request, [start, ...approach, ...chain]),
            lessonOf({ ...request, start: undefined }, chain),
          ];
        });
      },
    ),
  );
  return lessons.map((lesson) => ({ ...lesson, weight: (2 * GENERATED_WORTH) / lessons.length }));
}
