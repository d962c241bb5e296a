import type { CaseGraph } from '@trails/graph';
import type { Walk } from '@trails/swarm';
import { isCase, type LabelledQuestion, loadCaseAt } from '../cases/labelled-case';
import { K, MEASURES } from '../scoring/measures';
import { IndexedCorpus } from '../sets/indexed-corpus';
import { loadSet } from '../sets/load-set';
import { DataError, onlyHaystack, type Query, type Question, type Split } from '../sets/question-set';

/** A question, with its labels in the two forms that the measurement needs. */
export interface Task extends Query {
  isRelevant: (fragmentId: string) => boolean;
  recallAt5: (walk: Walk) => number;
}

export interface Stream {
  name: string;
  graph: CaseGraph;
  stream: Task[];
  scored: Task[];
}

type Loaded = Omit<Stream, 'stream'> & { others: Task[] };

export function passageTask(corpus: IndexedCorpus, question: Question): Task {
  return {
    id: question.id,
    text: question.text,
    isRelevant: (fragmentId) => question.gold.has(corpus.passageIds([{ fragmentId }])[0]),
    recallAt5: (walk) => MEASURES.recall5.score(corpus.passageIds(walk.ranking(), K), question, () => '')!,
  };
}

/** Its recall is the share of the pieces that an answer needs which the five best fragments hold. */
export function caseTask(
  graph: CaseGraph,
  { text, pieces }: Pick<LabelledQuestion, 'text' | 'pieces'>,
): Task {
  return {
    id: text,
    text,
    isRelevant: (fragmentId) => pieces.some((piece) => piece.has(graph.indexOf(fragmentId))),
    recallAt5: (walk) => {
      const best = walk.ranking(5).map(({ fragmentId }) => graph.indexOf(fragmentId));
      return pieces.filter((piece) => best.some((fragment) => piece.has(fragment))).length / pieces.length;
    },
  };
}

async function loadPassages(path: string, split: Split): Promise<Loaded> {
  const set = await loadSet(path, split);
  const { records, questions } = onlyHaystack(set);
  const others = split === 'test' ? ((await loadSet(path, 'train')).haystacks.at(0)?.questions ?? []) : [];
  const corpus = await IndexedCorpus.of(records);
  const tasksOf = (all: Question[]): Task[] =>
    all.filter(({ gold }) => gold.size > 0).map((question) => passageTask(corpus, question));
  return { name: set.name, graph: corpus.graph, scored: tasksOf(questions), others: tasksOf(others) };
}

async function loadLabelledCase(path: string, split: Split): Promise<Loaded> {
  const { name, graph, questions } = await loadCaseAt(path, split, 'train');
  const tasksOf = (isScored: boolean): Task[] =>
    questions
      .filter((question) => question.pieces.length > 0 && (question.split === split) === isScored)
      .map((question) => caseTask(graph, question));
  return { name, graph, scored: tasksOf(true), others: tasksOf(false) };
}

/** When the test split is scored, train questions join the stream as the team's other work. Never the reverse. */
export async function loadStream(path: string, split: Split): Promise<Stream> {
  const { name, graph, others, ...loaded } = await (isCase(path) ? loadLabelledCase : loadPassages)(
    path,
    split,
  );
  // A question that came twice would be scored on marks made from its own labels.
  const texts = new Set<string>();
  const isNew = ({ text }: Task): boolean => {
    const words = text
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, ' ')
      .trim();
    return !texts.has(words) && !!texts.add(words);
  };
  const scored = loaded.scored.filter(isNew);
  if (scored.length === 0) throw new DataError(`${path} has no ${split} questions with relevant passages.`);
  return { name, graph, scored, stream: [...scored, ...others.filter(isNew)] };
}
