import type {
  AnswerSection,
  Contrary,
  Copies,
  Corridor,
  CorridorStep,
  FragmentJudgement,
  Findings,
  ToldAnswer,
} from '@trails/contracts';
// The index loads every schema, which a search does not need.
import {
  activeFactors,
  aroundQuotes,
  contraryTo,
  describeChecking,
  describeTie,
  factorLabel,
  offeredCorridors,
  splitAtQuotes,
  tellAnswer,
} from '@trails/contracts/wording/index';
import type { ShownFragment } from '../evidence/catalog';
import { citation } from './citation';
import { excerpt, printable, wrap } from './text';

type Lookup = (fragmentId: string) => ShownFragment;

/** Who scored a run, in words, and what a model said of each fragment. */
export interface ScoredBy {
  summary: string;
  judgements: FragmentJudgement[];
}

const INDENT = '     ';
const STEP_CHARS = 1200;
const BRIEF_CHARS = 200;
const RUNNERS_UP = 4;
const COPIES_LISTED = 3;
const FACTORS_LISTED = 5;
const QUOTE_REACH_CHARS = 400;
const NO_MATCH = 'No match. Nothing in the evidence matches the question, so there is no corridor.';

const CONTRARY_KINDS: Record<Contrary['kind'], string> = {
  contradicts: 'Contradicts',
  'possible-conflict': 'Possible conflict',
  'possibly-superseded': 'Possibly superseded',
};

/** A run's result, for a person to read. */
export function report(question: string, result: Findings, lookup: Lookup, scoredBy?: ScoredBy): string {
  const [corridor, ...runnersUp] = offeredCorridors(result);
  const told = tellAnswer(result);
  const unmatched =
    result.unmatchedTerms.length > 0 && `No fragment holds: ${result.unmatchedTerms.join(', ')}`;
  const sections = corridor
    ? [
        corridorSection(corridor, result, lookup),
        contrarySection(result, lookup),
        ...runnersUp.slice(0, RUNNERS_UP).map((other, index) => runnerUpSection(other, index + 1, lookup)),
        rankingSection(result.ranking, lookup),
        scoredBy && rationaleSection(result, scoredBy, lookup),
        unmatched,
        'Scores measure path strength, not truth. Read the sources before you rely on them.',
      ]
    : [result.outcome === 'no-match' && NO_MATCH, unmatched];
  return printable(
    [
      `Question: ${question}\n${scoredBy?.summary ?? 'Scored by keywords'}`,
      told && answerSection(told, lookup),
      ...sections,
    ]
      .filter(Boolean)
      .join('\n\n'),
  );
}

function figure(value: number): string {
  return String(Number(value.toPrecision(3)));
}

function strength({ support, score }: Corridor): string {
  return `${support} support, score ${figure(score)}`;
}

function heading(fragment: ShownFragment, position: number): string {
  return `${String(position).padStart(3)}. ${citation(fragment)}  [${fragment.id}]`;
}

function linkLine({ link, tie }: CorridorStep, isWeakest: boolean): string[] {
  if (tie) return [wrap(`↓ ${describeTie(tie)} (strength ${figure(tie.strength)})`, '  ')];
  if (!link) return [];
  const weakest = isWeakest ? ', the weakest link' : '';
  return [wrap(`↓ ${link.reason} (${link.type}, strength ${figure(link.strength)}${weakest})`, '  ')];
}

function quotation({ title, text }: ShownFragment, maxChars: number): string {
  return wrap(excerpt(title && !text.includes(title) ? `${title} — ${text}` : text, maxChars), INDENT);
}

/** A step's passage, with the words that answer set between » and «. */
function litQuotation(fragment: ShownFragment, { answer }: Findings): string {
  const pieces = splitAtQuotes({ id: fragment.fragmentId, text: fragment.text }, answer);
  if (pieces.length === 1) return quotation(fragment, STEP_CHARS);
  const lit = aroundQuotes(pieces, QUOTE_REACH_CHARS).map((piece, index) =>
    index % 2 === 1 ? `»${piece}«` : piece,
  );
  const isTitled = pieces.join('').includes(fragment.title ?? '');
  return quotation(
    { ...fragment, title: isTitled ? undefined : fragment.title, text: lit.join('') },
    Infinity,
  );
}

function answerSection({ status, verdict, trust, notes, sections }: ToldAnswer, lookup: Lookup): string {
  const listed = ({ title, passages }: AnswerSection): string => {
    const entries = passages.flatMap(({ fragmentId, quote }, index) => [
      heading(lookup(fragmentId), index + 1),
      quote === undefined
        ? quotation(lookup(fragmentId), 2 * BRIEF_CHARS)
        : wrap(`“${excerpt(quote, Infinity)}”`, INDENT),
    ]);
    return [title, ...entries].join('\n');
  };
  const said = [`${status}. ${trust}`, ...(verdict ? [verdict] : []), ...notes].map((line) => wrap(line, ''));
  return [said.join('\n'), ...sections.map(listed)].join('\n\n');
}

function copiesLine({ fragmentId, tellings: [first, ...later], count }: Copies, lookup: Lookup): string {
  const earliest = first === fragmentId ? 'this one' : `${citation(lookup(first))} [${lookup(first).id}]`;
  const listed = later.slice(0, COPIES_LISTED).map((id) => citation(lookup(id)));
  const more = count - 1 > listed.length ? `; and ${count - 1 - listed.length} more` : '';
  return wrap(
    `One voice, told ${count} times. Earliest: ${earliest}. Copies: ${listed.join('; ')}${more}.`,
    INDENT,
  );
}

function corridorSection(corridor: Corridor, result: Findings, lookup: Lookup): string {
  const steps = corridor.steps.flatMap((step, index) => {
    const fragment = lookup(step.fragmentId);
    const factors = activeFactors(step.factors).map(
      ([name, value]) => `${factorLabel(name).toLowerCase()} ${figure(value)}`,
    );
    const covers = step.terms.length > 0 ? `Covers: ${step.terms.join(', ')}. ` : '';
    const stance = step.stance === 'unjudged' ? 'not checked' : step.stance;
    const more = factors.length > FACTORS_LISTED ? `, and ${factors.length - FACTORS_LISTED} smaller` : '';
    const parts = factors.length > 0 ? ` (${factors.slice(0, FACTORS_LISTED).join(', ')}${more})` : '';
    const facts = `${covers}Stance: ${stance}. Score ${figure(step.score)}${parts}.`;
    const voice = result.copies
      .filter(({ fragmentId }) => fragmentId === step.fragmentId)
      .map((entry) => copiesLine(entry, lookup));
    return [
      ...linkLine(step, corridor.steps.length > 2 && index === corridor.weakestStep),
      [heading(fragment, index + 1), litQuotation(fragment, result), ...voice, wrap(facts, INDENT)].join(
        '\n',
      ),
    ];
  });
  return [`Corridor (${strength(corridor)})`, ...steps].join('\n\n');
}

function runnerUpSection(corridor: Corridor, position: number, lookup: Lookup): string {
  const steps = corridor.steps.flatMap((step, index) => {
    const fragment = lookup(step.fragmentId);
    return [...linkLine(step, false), heading(fragment, index + 1), quotation(fragment, BRIEF_CHARS)];
  });
  return [`Runner-up ${position} (${strength(corridor)})`, ...steps].join('\n');
}

function contrarySection(result: Findings, lookup: Lookup): string {
  const contrary = contraryTo(result);
  const checking = describeChecking(result, contrary.length);
  const entries = contrary.flatMap(({ fragmentId, against, kind, reason }, index) => {
    const fragment = lookup(fragmentId);
    const disputed = against === null ? 'the hypothesis' : `[${lookup(against).id}]`;
    return [
      heading(fragment, index + 1),
      wrap(`${CONTRARY_KINDS[kind]}, against ${disputed}: ${reason}`, INDENT),
      quotation(fragment, BRIEF_CHARS),
    ];
  });
  return ['Contrary evidence', ...entries, ...(checking ? [wrap(checking, '  ')] : [])].join('\n');
}

function rationaleSection(
  { corridors, contrary }: Findings,
  { judgements }: ScoredBy,
  lookup: Lookup,
): string {
  const shown = new Set([...corridors[0].steps, ...contrary].map(({ fragmentId }) => fragmentId));
  const lines = judgements
    .filter(({ fragmentId, rationale }) => rationale && shown.has(fragmentId))
    .map(({ fragmentId, stance, rationale }) =>
      wrap(`[${lookup(fragmentId).id}] ${stance}: ${rationale}`, '  '),
    );
  return lines.length > 0 ? ['The model says', ...lines].join('\n') : '';
}

function rankingSection(ranking: Findings['ranking'], lookup: Lookup): string {
  const entries = ranking.flatMap(({ fragmentId, score }, index) => {
    const fragment = lookup(fragmentId);
    return [`${heading(fragment, index + 1)}  ${figure(score)}`, quotation(fragment, BRIEF_CHARS / 2)];
  });
  return ['Best fragments', ...entries].join('\n');
}
