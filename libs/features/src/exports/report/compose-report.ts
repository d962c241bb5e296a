import {
  type CitedFragment,
  type Contrary,
  type Corridor,
  describePlace,
  describeScoring,
  type RunDetail,
  type RunResult,
} from '@trails/contracts';
import type { Block, Picture, Report } from './blocks';

export interface Finding {
  caseTitle: string;
  author: string;
  writtenAt: Date;
  conclusion: string;
  run: RunDetail;
  result: RunResult;
  /** From 1. */
  rank: number;
  picture?: Picture;
}

const CONTRARY_LABELS: Record<Contrary['kind'], string> = {
  contradicts: 'Contradiction',
  'possible-conflict': 'Possible conflict',
  'possibly-superseded': 'Possibly superseded',
};

const heading = (text: string): Block => ({ kind: 'heading', text });
const paragraph = (text: string): Block => ({ kind: 'paragraph', text });
const note = (text: string): Block => ({ kind: 'note', text });
const percent = (share: number): string => `${Math.round(share * 100)}%`;

function citation({
  documentName,
  locator,
  key,
  source,
  date,
  reliability,
  withdrawn,
}: CitedFragment): string {
  return [
    [documentName, key ?? describePlace(locator)].filter(Boolean).join(', '),
    source,
    date?.replace('T', ' '),
    reliability !== undefined && `reliability ${percent(reliability)}`,
    withdrawn && 'since withdrawn from the case',
  ]
    .filter(Boolean)
    .join(' · ');
}

function quotation({ fragments }: RunDetail, id: string): Block {
  const fragment = fragments.find((each) => each.id === id);
  return {
    kind: 'quotation',
    text: fragment?.text ?? '[erased]',
    citation: fragment ? citation(fragment) : id,
  };
}

function corridorBlocks({ run, rank }: Finding, { steps, support, score, weakestStep }: Corridor): Block[] {
  const which = rank === 1 ? 'The strongest chain that the run found' : `Runner-up ${rank - 1} of the run`;
  return [
    heading('The chain of evidence'),
    paragraph(
      `${which} is ${support}, with a score of ${score.toFixed(2)}. The score ranks the strength of a path, not its truth.`,
    ),
    ...steps.flatMap(({ fragmentId, link, factors, stance, score }, index): Block[] => {
      const weakest = index === weakestStep ? ', the weakest in the chain' : '';
      const parts = Object.entries(factors)
        .filter(([, value]) => value !== 0)
        .map(([name, value]) => `${name} ${value.toFixed(2)}`);
      return [
        {
          kind: 'subheading',
          text: `Step ${index + 1}${link ? `: ${link.reason} (${percent(link.strength)} link${weakest})` : ''}`,
        },
        quotation(run, fragmentId),
        note(
          `Stance: ${stance}. Adds ${score.toFixed(2)}${parts.length > 0 ? ` (${parts.join(', ')})` : ''}.`,
        ),
      ];
    }),
  ];
}

function contraryBlocks({ run, result }: Finding, corridor: Corridor): Block[] {
  const blocks = result.contrary.flatMap(({ kind, reason, fragmentId, against }): Block[] => {
    const step = corridor.steps.findIndex((each) => each.fragmentId === against);
    const target = step >= 0 ? `, against step ${step + 1}` : against ? '' : ', against the hypothesis';
    return [
      { kind: 'subheading', text: `${CONTRARY_LABELS[kind]}${target}: ${reason}` },
      quotation(run, fragmentId),
      ...(against && step < 0
        ? [note('It bears on this passage, which is outside the chain:'), quotation(run, against)]
        : []),
    ];
  });
  const none = paragraph('The run found none. That does not show that there is none.');
  return [heading('Contrary evidence'), ...(blocks.length > 0 ? blocks : [none])];
}

function methodBlocks({ run, result }: Finding): Block[] {
  const { request, manifest, scoring } = run;
  const { scope } = request;
  const rows: [string, string | undefined][] = [
    ['Framings', result.framings.join('\n')],
    ['Scoring', describeScoring(scoring)],
    ['Commons', manifest?.commons ? "read: colleagues' runs and marks shaped this run" : 'not read'],
    ['Words not in the evidence', result.unmatchedTerms.join(', ')],
    ['Started at', request.start],
    ['Suppressed', request.suppressed?.join(', ')],
    [
      'Limited to',
      scope &&
        [scope.from && `from ${scope.from}`, scope.to && `to ${scope.to}`, scope.sources?.join(', ')]
          .filter(Boolean)
          .join('; '),
    ],
    ['Run', `${run.id}, by ${run.author.name}, ${run.createdAt}`],
    ['Seed and ticks', `${request.seed}, ${run.tick}`],
    ['Evidence hash', manifest?.graphHash as string | undefined],
    ['Run hash', run.hash ?? undefined],
  ];
  return [
    heading('Method'),
    paragraph(
      'The documents were split into verbatim passages, and passages were linked where they share names or other ties. ' +
        'Five agents walked those links from three framings of the question, and each chain was scored as a whole. ' +
        'The same inputs always give the same run: "trails verify" repeats it from its bundle and compares the run hash.',
    ),
    { kind: 'facts', rows: rows.filter((row): row is [string, string] => Boolean(row[1])) },
  ];
}

export function composeReport(finding: Finding, corridor: Corridor): Report {
  const { caseTitle, author, writtenAt, conclusion, run, picture } = finding;
  const written = conclusion.split(/\n\s*\n/).filter((text) => text.trim());
  const caption = 'Each dot is a passage. The numbered path is the chain.';
  return {
    title: run.request.question,
    author,
    blocks: [
      { kind: 'title', text: run.request.question },
      note(`${caseTitle} · ${author} · ${writtenAt.toISOString().slice(0, 10)}`),
      heading('Conclusion'),
      ...(written.length > 0 ? written.map(paragraph) : [note('The analyst has not written a conclusion.')]),
      ...(picture ? [heading('Map'), { kind: 'picture', picture, caption } as const] : []),
      ...corridorBlocks(finding, corridor),
      ...contraryBlocks(finding, corridor),
      ...methodBlocks(finding),
    ],
  };
}
