import type { Answer, Corridor, Findings } from '../engine';
import { inQuotes } from './text';

export const ANSWER_STATUSES: Record<Answer['status'], string> = {
  answered: 'Answered',
  leads: 'Leads only',
  'not-found': 'Not found',
};

const VERDICTS: Record<NonNullable<Answer['verdict']>, string> = {
  supported: 'Supported: the evidence found speaks for the statement.',
  refuted: 'Refuted: the evidence found speaks against the statement.',
  disputed: 'Disputed: the evidence found speaks both ways.',
  undecided: 'Undecided: the evidence found does not settle the statement.',
};
const UNCHECKED_VERDICT =
  'Undecided: for and against were not checked, so a passage on the subject may say the opposite.';

const QUOTE_TITLES: Record<Answer['form'], string> = {
  question: 'In the words of the evidence',
  list: 'Each one found, with its source',
  latest: 'The latest word',
  statement: 'On the subject',
  connection: 'The strongest path, step by step',
};

const CONNECTION_TRUST: Record<Answer['status'], string> = {
  answered: 'Each step is a passage that ties two names. Read it to see what the tie means.',
  leads: 'The strongest path is long or has a weak step, so it may be chance. Read each step.',
  'not-found':
    'No path was found among the closest ties of the two. A longer or fainter one may still exist.',
};

export interface AnswerPassage {
  fragmentId: string;
  /** The words that answer. Where absent, the whole fragment is meant. */
  quote?: string;
}

export interface AnswerSection {
  role: 'quotes' | 'for' | 'against' | 'earlier' | 'ground' | 'nearest';
  title: string;
  passages: AnswerPassage[];
}

/** An answer as every screen and report tells it. */
export interface ToldAnswer {
  status: string;
  /** How far to trust it. */
  trust: string;
  verdict: string | null;
  notes: string[];
  sections: AnswerSection[];
}

function describeConfidence({ confidence, verdict }: Answer): string {
  const tenths = Math.round(10 * confidence);
  const ends: Record<number, string | undefined> = {
    0: 'less than once',
    1: 'about once',
    10: 'over 9 times',
  };
  // Beside a statement with no verdict, "right" would be read as "true".
  const did = verdict === 'undecided' ? 'held the passages that matter' : 'were right';
  return `In tests, results like this ${did} ${ends[tenths] ?? `about ${tenths} times`} in 10.`;
}

function describeTrust(answer: Answer): string {
  const { status } = answer;
  if (answer.form === 'connection') return CONNECTION_TRUST[status];
  if (status === 'not-found')
    return 'The search found no passage that answers this. One in other words may still exist.';
  const caution = status === 'leads' ? 'This evidence is related, but may not answer. ' : '';
  return caution + describeConfidence(answer);
}

function describeVerdict({ verdict, sides }: Answer): string | null {
  if (verdict === null) return null;
  return verdict === 'undecided' && !sides ? UNCHECKED_VERDICT : VERDICTS[verdict];
}

/** What was searched for in place of a misspelt name, and what is missing. */
function describeGaps({ status, spellings, missing }: Answer): string[] {
  const best = status === 'not-found' ? 'The closest match' : 'The best chain';
  return [
    ...spellings.map(({ typed, found }) => `No passage holds “${typed}”, so “${found}” was searched for.`),
    ...(missing.length > 0 ? [`${best} does not cover ${inQuotes(missing)}.`] : []),
  ];
}

function listSections(answer: Answer, corridor: Corridor | undefined): AnswerSection[] {
  const { status, form, quotes, sides, earlier, nearest, fragmentIds } = answer;
  const whole = (ids: string[]): AnswerPassage[] => ids.map((fragmentId) => ({ fragmentId }));
  if (status === 'not-found')
    return [
      { role: 'nearest', title: 'The nearest passages, which do not answer', passages: whole(nearest) },
    ];

  const quoted = quotes.map(({ fragmentId, text }) => ({ fragmentId, quote: text }));
  const side = (ids: string[] = []): AnswerPassage[] =>
    ids.map((fragmentId) => quoted.find((each) => each.fragmentId === fragmentId) ?? { fragmentId });
  const sided = [...side(sides?.for), ...side(sides?.against)];
  const shown = new Set([...quoted, ...sided, ...(corridor?.steps ?? [])].map((each) => each.fragmentId));
  const ground = fragmentIds.filter((id) => !shown.has(id) && !earlier.includes(id));
  const title = status === 'leads' && form === 'question' ? 'Words that may answer' : QUOTE_TITLES[form];
  return [
    { role: 'for', title: 'Evidence for', passages: side(sides?.for) },
    { role: 'against', title: 'Evidence against', passages: side(sides?.against) },
    { role: 'quotes', title, passages: quoted.filter((each) => !sided.includes(each)) },
    { role: 'earlier', title: 'Earlier words, newest first', passages: whole(earlier) },
    { role: 'ground', title: 'It also rests on', passages: whole(ground) },
  ];
}

/** Undefined for a run of engine version 1, which gave no answer. */
export function tellAnswer({ answer, corridors }: Findings): ToldAnswer | undefined {
  if (!answer) return undefined;
  const isList = answer.form === 'list' && answer.quotes.length > 0;
  return {
    status: ANSWER_STATUSES[answer.status],
    trust: describeTrust(answer),
    verdict: describeVerdict(answer),
    notes: [...describeGaps(answer), ...(isList ? ['The evidence may hold more than are listed.'] : [])],
    sections: listSections(answer, corridors.at(0)).filter(({ passages }) => passages.length > 0),
  };
}

/** Every fragment that an answer cites. */
export function citedByAnswer(answer: Answer | undefined): string[] {
  if (!answer) return [];
  const { fragmentIds, quotes, nearest, earlier, sides } = answer;
  const quoted = quotes.map(({ fragmentId }) => fragmentId);
  return [...new Set([fragmentIds, quoted, nearest, earlier, sides?.for ?? [], sides?.against ?? []].flat())];
}

/** The corridors to put before a reader. A run that found no answer has walked some, but they are no result. */
export function offeredCorridors(result: Findings | null | undefined): Corridor[] {
  return !result || result.answer?.status === 'not-found' ? [] : result.corridors;
}
