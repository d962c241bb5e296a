import { MAX_QUOTE_LENGTH, type Answer } from '@trails/contracts';
import type { CaseGraph } from '@trails/graph';
import { plain, type LabelledQuestion } from './labelled-case';

/** What a method gave for one question. */
export interface Reply {
  answer: Pick<Answer, 'status' | 'fragmentIds' | 'quotes' | 'verdict'>;
  ranking: { fragmentId: string }[];
}

export interface Grade {
  question: LabelledQuestion;
  status: Answer['status'];
  isRight: boolean;
  isInTop10: boolean;
  cited: number;
  onPoint: number;
  isQuoted: boolean;
  verdict: Answer['verdict'];
}

export type Tally = [hits: number, outOf: number];

export function isComplete({ pieces }: LabelledQuestion, fragments: number[]): boolean {
  return pieces.length > 0 && pieces.every((piece) => fragments.some((fragment) => piece.has(fragment)));
}

/** A result may cite one fragment more than the answer needs. */
export function citesRightly(question: LabelledQuestion, cited: number[]): boolean {
  return isComplete(question, cited.slice(0, question.pieces.length + 1));
}

export function grade(graph: CaseGraph, question: LabelledQuestion, { answer, ranking }: Reply): Grade {
  const cited = answer.fragmentIds.map((id) => graph.indexOf(id));
  const isList = question.kind === 'list';
  const quotes = answer.quotes
    .slice(0, isList ? undefined : 1)
    .filter(({ text }) => text.length <= MAX_QUOTE_LENGTH);
  const isInQuotes = (expected: string): boolean =>
    quotes.some(({ text }) => plain(text).includes(plain(expected)));
  return {
    question,
    status: answer.status,
    isRight: answer.status !== 'not-found' && citesRightly(question, cited),
    isInTop10: isComplete(
      question,
      ranking.slice(0, 10).map(({ fragmentId }) => graph.indexOf(fragmentId)),
    ),
    cited: cited.length,
    onPoint: cited.filter((fragment) => question.pieces.some((piece) => piece.has(fragment))).length,
    isQuoted: isList ? question.answers.every(isInQuotes) : question.answers.some(isInQuotes),
    verdict: answer.verdict,
  };
}

type Test = (grade: Grade) => boolean;

const shareOf =
  (among: Test, hit: Test) =>
  (grades: Grade[]): Tally => [
    grades.filter((each) => among(each) && hit(each)).length,
    grades.filter(among).length,
  ];
const isAnswerable: Test = ({ question }) => question.pieces.length > 0;
const isRight: Test = (each) => each.isRight;
const isSure: Test = ({ status }) => status === 'answered';
const isStatement: Test = ({ question }) => question.verdict !== undefined;
const hasVerdict: Test = ({ question, verdict }) =>
  question.verdict === undefined || verdict === question.verdict;

export const CASE_MEASURES = {
  Right: shareOf(isAnswerable, isRight),
  'Right: joins': shareOf(({ question }) => question.kind === 'join', isRight),
  'In the top 10': shareOf(isAnswerable, ({ isInTop10 }) => isInTop10),
  'On the point': (grades) =>
    grades
      .filter(isRight)
      .reduce<Tally>(([hits, all], { onPoint, cited }) => [hits + onPoint, all + cited], [0, 0]),
  Quoted: shareOf(
    ({ question }) => question.answers.length > 0,
    ({ isQuoted }) => isQuoted,
  ),
  'Answered, and right': shareOf(isSure, (each) => isRight(each) && hasVerdict(each)),
  'Right, and answered': shareOf(isRight, isSure),
  Declined: shareOf(
    (each) => !isAnswerable(each),
    ({ status }) => status === 'not-found',
  ),
  'Right verdict': shareOf(isStatement, hasVerdict),
  'Opposite verdict': shareOf(
    isStatement,
    (each) => !hasVerdict(each) && ['supported', 'refuted'].includes(each.verdict ?? ''),
  ),
} satisfies Record<string, (grades: Grade[]) => Tally>;

export type Tallies = Record<keyof typeof CASE_MEASURES, Tally>;

export function tallyOf(grades: Grade[]): Tallies {
  return Object.fromEntries(
    Object.entries(CASE_MEASURES).map(([name, measure]) => [name, measure(grades)]),
  ) as Tallies;
}
