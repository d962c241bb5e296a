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
} from '@trails/contracts';
import { answerBlocks } from './answer';
import { type Block, heading, lead, note, paragraph, type Report, subheading, warning } from './blocks';
import type { Finding } from './finding';
import { methodBlocks } from './method';
import { cite, describeMarks, quote } from './quote';

const MAP_CAPTION =
  'Each dot is a passage, and each tinted area a topic. The numbered path is the chain. ' +
  'Thinner lines are other links that the search followed, and a red diamond is contrary evidence.';

/** What a reader who stops at the first page must still be told. */
function warnings({ run: { request }, corridor, revertedContributors }: Finding): Block[] {
  const reverted = new Intl.ListFormat('en-GB').format(revertedContributors);
  return [
    corridor?.support === 'weak' &&
      'The chain below is weak: it covers little of the question, or hangs on a weak link. Treat it as a lead only.',
    request.suppressed?.length &&
      'This run is a what-if. It left out evidence, which is listed under Method.',
    describeScope(request.scope),
    reverted && `This run stood on work by ${reverted} that has since been reverted.`,
  ].flatMap((text) => (text ? warning(text) : []));
}

function stepBlocks(finding: Finding, { steps, weakestStep }: Corridor, index: number): Block[] {
  const { fragmentId, link } = steps[index];
  const title = finding.run.fragments.find(({ id }) => id === fragmentId)?.title;
  const blocks = [subheading(`Step ${index + 1}${title ? `: ${title}` : ''}`)];
  if (link) {
    const weakest = index === weakestStep && steps.length > 2 ? ', the weakest in the chain' : '';
    const reason = `Link from step ${index} (${formatPercent(link.strength)}${weakest}): ${capitalise(link.reason)}.`;
    blocks.push(lead([reason, ...describeMarks(finding, link.id)].join(' ')));
  }
  return [...blocks, quote(finding, fragmentId)];
}

function corridorBlocks(finding: Finding): Block[] {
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

function contraryBlocks(finding: Finding): Block[] {
  const nameOf = (id: string): string => `a passage outside the chain (${cite(finding, id)})`;
  const { direct, elsewhere } = listObjections(
    finding.corridor,
    contraryTo(finding.result, finding.marks),
    nameOf,
  );
  const blocksOf = ({ fragmentId, disputes }: Objection): Block[] => [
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

export function composeReport(finding: Finding): Report {
  const { caseTitle, author, writtenAt, conclusion, run, picture } = finding;
  const written = conclusion.split(/\n\s*\n/).filter((text) => text.trim());
  return {
    title: run.request.question,
    author,
    blocks: [
      { kind: 'title', text: run.request.question },
      note(`${caseTitle} · Finding by ${author} · ${writtenAt.toISOString().slice(0, 10)}`),
      ...warnings(finding),
      heading('Conclusion'),
      ...(written.length > 0 ? written.map(paragraph) : [note('The analyst has not written a conclusion.')]),
      ...answerBlocks(finding),
      ...(picture ? [heading('Map'), { kind: 'picture', picture, caption: MAP_CAPTION } as const] : []),
      ...corridorBlocks(finding),
      ...contraryBlocks(finding),
      ...methodBlocks(finding),
    ],
  };
}
