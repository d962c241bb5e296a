import {
  capitalise,
  contraryTo,
  type Corridor,
  describeChecking,
  describeScope,
  formatPercent,
  formatScore,
  listObjections,
  type Objection,
  describeTie,
} from '@trails/contracts';
import { answerBlocks } from './answer';
import { heading, lead, note, paragraph, type Report, subheading, type Telling, warning } from './blocks';
import type { Finding } from './finding';
import { methodBlocks } from './method';
import { cite, describeMarks, quote } from './quote';

const MAP_CAPTION =
  'Each dot is a passage, and each tinted area a topic. The numbered path is the chain. ' +
  'Thinner lines are other links that the search followed, and a red diamond is contrary evidence.';

export function describeReverted(contributors: string[]): string | undefined {
  const names = new Intl.ListFormat('en-GB').format(contributors);
  return names ? `This run stood on work by ${names} that has since been reverted.` : undefined;
}

/** What a reader who stops at the first page must still be told. */
export function findingWarnings(
  { run: { request }, corridor, revertedContributors }: Finding,
  leftOut = '',
): Telling[] {
  return [
    corridor?.support === 'weak' &&
      'The chain below is weak: it covers little of the question, or hangs on a weak link. Treat it as a lead only.',
    request.suppressed?.length && `This run is a what-if. It left out evidence${leftOut}.`,
    describeScope(request.scope),
    describeReverted(revertedContributors),
  ].flatMap((text) => (text ? warning(text) : []));
}

function stepBlocks(finding: Finding, { steps, weakestStep }: Corridor, index: number): Telling[] {
  const { fragmentId, link, tie } = steps[index];
  const title = finding.run.fragments.find(({ id }) => id === fragmentId)?.title;
  const blocks = [subheading(`Step ${index + 1}${title ? `: ${title}` : ''}`)];
  if (tie) {
    blocks.push(lead(`${describeTie(tie)} (${formatPercent(tie.strength)} tie).`));
  } else if (link) {
    const weakest = index === weakestStep && steps.length > 2 ? ', the weakest in the chain' : '';
    const reason = `Link from step ${index} (${formatPercent(link.strength)}${weakest}): ${capitalise(link.reason)}.`;
    blocks.push(lead([reason, ...describeMarks(finding, link.id)].join(' ')));
  }
  return [...blocks, quote(finding, fragmentId)];
}

function corridorBlocks(finding: Finding): Telling[] {
  const { rank, corridor } = finding;
  if (!corridor) return [];
  const which = rank === 1 ? 'the best chain that the search found' : `number ${rank} of the chains found`;
  return [
    heading('The chain of evidence'),
    paragraph(
      `This is ${which}. It is ${corridor.support}, with a score of ${formatScore(corridor.score)}. ` +
        'The score ranks the strength of a path, not its truth. ' +
        'A passage with no judgement under it is unjudged: nobody has said that it supports the hypothesis.',
    ),
    ...corridor.steps.flatMap((_, index) => stepBlocks(finding, corridor, index)),
  ];
}

function contraryBlocks(finding: Finding): Telling[] {
  const nameOf = (id: string): string => `a passage outside the chain (${cite(finding, id)})`;
  const { direct, elsewhere } = listObjections(
    finding.corridor,
    contraryTo(finding.result, finding.marks),
    nameOf,
  );
  const blocksOf = ({ fragmentId, disputes }: Objection): Telling[] => [
    lead(disputes.map(({ claim, reason }) => `${claim}. ${reason.replace(/\.$/, '')}.`).join('\n')),
    quote(finding, fragmentId, true),
  ];
  const checking = describeChecking(finding.result, direct.length);
  return [
    heading('Contrary evidence'),
    ...direct.flatMap(blocksOf),
    ...(checking ? [paragraph(checking)] : []),
    ...(elsewhere.length > 0 ? [subheading('Disputes elsewhere in the evidence')] : []),
    ...elsewhere.flatMap(blocksOf),
  ];
}

/** The answer, the chain and what disputes it. */
export function evidenceBlocks(finding: Finding): Telling[] {
  return [answerBlocks, corridorBlocks, contraryBlocks].flatMap((blocksOf) => blocksOf(finding));
}

export function composeReport(finding: Finding): Report {
  const { caseTitle, author, writtenAt, conclusion, run, picture } = finding;
  const written = conclusion.split(/\n\s*\n/).filter((text) => text.trim());
  return {
    title: run.request.question,
    author,
    blocks: [
      { kind: 'title', text: run.request.question },
      note(`${caseTitle} · Finding by ${author} · ${writtenAt.toISOString().slice(0, 10)}`),
      ...findingWarnings(finding, ', which is listed under Method'),
      heading('Conclusion'),
      ...(written.length > 0 ? written.map(paragraph) : [note('The analyst has not written a conclusion.')]),
      ...answerBlocks(finding),
      ...(picture
        ? [
            heading('Map'),
            { kind: 'picture', picture, label: 'Map of the run', caption: MAP_CAPTION } as const,
          ]
        : []),
      ...corridorBlocks(finding),
      ...contraryBlocks(finding),
      ...methodBlocks(finding),
    ],
  };
}
