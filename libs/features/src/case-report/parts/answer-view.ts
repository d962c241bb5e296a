import {
  describeReverted,
  evidenceBlocks,
  type Finding,
  findingWarnings,
  note,
  subheading,
  type Telling,
} from '../../exports';
import type { DraftedBlock, DraftedView } from './drafted';

/** Under the analysts' own headings, a finding's stand lower. */
function demote(block: Telling): DraftedBlock {
  return block.kind === 'heading' || block.kind === 'subheading'
    ? { kind: block.kind === 'heading' ? 'label' : 'lead', text: block.text }
    : block;
}

/** A run's answer, corridor and contrary evidence, in the words of its finding. */
export function answerView(finding: Finding): DraftedView {
  const { run, revertedContributors } = finding;
  const { question, seed } = run.request;
  const reverted = describeReverted(revertedContributors);
  return {
    blocks: [
      subheading(question),
      note(
        `Run by ${run.author.name} on ${run.createdAt.slice(0, 10)} · seed ${seed} · run hash ${run.hash}`,
      ),
      ...[...findingWarnings({ ...finding, revertedContributors: [] }), ...evidenceBlocks(finding)].map(
        demote,
      ),
    ],
    flags: reverted ? [`“${question}”: ${reverted}`] : [],
  };
}
