import { readGrammar } from '@trails/graph';
import { plain } from '../cases/labelled-case';
import { times } from '../random';
import type { Lesson } from './lessons';

/** An answer that stands in more fragments than this is a common word, and taking them all out would take the topic too. */
const MOST_REMOVED = 60;
/** They outnumber the written ones three to one, and some are still answered by a passage that no label names. */
const WEIGHT = 0.1;

/**
 * Each question that asks for one fact, put again with the passages that give it suppressed. Written unanswerable
 * questions are shorter than the rest and further from the evidence. These differ only in that the answer is missing.
 */
export function withAnswersRemoved(lessons: Lesson[]): Lesson[] {
  const texts = new Map<Lesson['graph'], string[]>();
  return lessons.flatMap((lesson) => {
    const { graph, question, request } = lesson;
    const { form, isOpen } = readGrammar(question.text);
    const last = question.pieces.at(-1);
    if (!lesson.isOfCase || !last || form !== 'question' || isOpen || question.kind === 'list') return [];
    if (!texts.has(graph))
      texts.set(
        graph,
        times(graph.fragmentCount, (at) => plain(graph.fragments.passage(at).text)),
      );
    const answers = question.answers.map(plain);
    const holders = texts
      .get(graph)!
      .flatMap((text, at) => (last.has(at) || answers.some((answer) => text.includes(answer)) ? [at] : []));
    if (holders.length > MOST_REMOVED) return [];
    return {
      ...lesson,
      set: `${lesson.set}, answer removed`,
      weight: WEIGHT,
      request: { ...request, suppressed: holders.map((at) => graph.fragments.id(at)) },
      question: { ...question, kind: 'unanswerable', answers: [], pieces: [] },
    };
  });
}
