import type {
  Contrary,
  Copies,
  Corridor,
  CorridorStep,
  FragmentJudgement,
  RunResult,
} from '@trails/contracts';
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

const CONTRARY_KINDS: Record<Contrary['kind'], string> = {
  contradicts: 'Contradicts',
  'possible-conflict': 'Possible conflict',
  'possibly-superseded': 'Possibly superseded',
};

/** A run's result, for a person to read. */
export function report(question: string, result: RunResult, lookup: Lookup, scoredBy?: ScoredBy): string {
  const [corridor, ...runnersUp] = result.corridors;
  const unmatched =
    result.unmatchedTerms.length > 0 && `No fragment holds: ${result.unmatchedTerms.join(', ')}`;
  const sections = corridor
    ? [
        corridorSection(corridor, result.copies, lookup),
        contrarySection(result.contrary, lookup),
        ...runnersUp.slice(0, RUNNERS_UP).map((other, index) => runnerUpSection(other, index + 1, lookup)),
        rankingSection(result.ranking, lookup),
        scoredBy && rationaleSection(result, scoredBy, lookup),
        unmatched,
        'Scores measure path strength, not truth. Read the sources before you rely on them.',
      ]
    : ['No match. Nothing in the evidence matches the question, so there is no corridor.', unmatched];
  return printable(
    [`Question: ${question}\n${scoredBy?.summary ?? 'Scored by keywords'}`, ...sections]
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

function linkLine({ link }: CorridorStep, isWeakest: boolean): string[] {
  if (!link) return [];
  const weakest = isWeakest ? ', the weakest link' : '';
  return [wrap(`↓ ${link.reason} (${link.type}, strength ${figure(link.strength)}${weakest})`, '  ')];
}

function quotation({ title, text }: ShownFragment, maxChars: number): string {
  return wrap(excerpt(title && !text.includes(title) ? `${title} — ${text}` : text, maxChars), INDENT);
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

function corridorSection(corridor: Corridor, copies: Copies[], lookup: Lookup): string {
  const steps = corridor.steps.flatMap((step, index) => {
    const fragment = lookup(step.fragmentId);
    const factors = Object.entries(step.factors).map(([name, value]) => `${name} ${figure(value)}`);
    const covers = step.terms.length > 0 ? `Covers: ${step.terms.join(', ')}. ` : '';
    const facts = `${covers}Stance: ${step.stance}. Score ${figure(step.score)} (${factors.join(', ')}).`;
    const voice = copies
      .filter(({ fragmentId }) => fragmentId === step.fragmentId)
      .map((entry) => copiesLine(entry, lookup));
    return [
      ...linkLine(step, corridor.steps.length > 2 && index === corridor.weakestStep),
      [heading(fragment, index + 1), quotation(fragment, STEP_CHARS), ...voice, wrap(facts, INDENT)].join(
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

function contrarySection(contrary: Contrary[], lookup: Lookup): string {
  if (contrary.length === 0) return 'Contrary evidence: none found.';
  const entries = contrary.flatMap(({ fragmentId, against, kind, reason }, index) => {
    const fragment = lookup(fragmentId);
    const disputed = against === null ? 'the hypothesis' : `[${lookup(against).id}]`;
    return [
      heading(fragment, index + 1),
      wrap(`${CONTRARY_KINDS[kind]}, against ${disputed}: ${reason}`, INDENT),
      quotation(fragment, BRIEF_CHARS),
    ];
  });
  return ['Contrary evidence', ...entries].join('\n');
}

function rationaleSection(
  { corridors, contrary }: RunResult,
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

function rankingSection(ranking: RunResult['ranking'], lookup: Lookup): string {
  const entries = ranking.flatMap(({ fragmentId, score }, index) => {
    const fragment = lookup(fragmentId);
    return [`${heading(fragment, index + 1)}  ${figure(score)}`, quotation(fragment, BRIEF_CHARS / 2)];
  });
  return ['Best fragments', ...entries].join('\n');
}
