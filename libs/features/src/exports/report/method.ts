import { activeFactors, describeScope, describeScoring, factorLabel, formatScore } from '@trails/contracts';
import { type Block, facts, heading, note, paragraph, subheading } from './blocks';
import type { Finding } from './finding';
import { cite } from './quote';

const SUPPRESSED_CITED = 10;

function citeSuppressed(finding: Finding): string {
  const ids = finding.run.request.suppressed ?? [];
  const more = ids.length > SUPPRESSED_CITED ? [`and ${ids.length - SUPPRESSED_CITED} more`] : [];
  return [...ids.slice(0, SUPPRESSED_CITED).map((id) => cite(finding, id)), ...more].join('\n');
}

function scoreBlocks({ corridor }: Finding): Block[] {
  if (!corridor) return [];
  const rows = corridor.steps.map(({ score, factors }, index): [string, string] => {
    const parts = activeFactors(factors).map(
      ([name, value]) => `${factorLabel(name).toLowerCase()} ${formatScore(value)}`,
    );
    return [`Step ${index + 1} adds ${formatScore(score)}`, parts.join(', ') || 'nothing'];
  });
  return [
    subheading('How the chain was scored'),
    note('Each step lists the factors that raised or lowered its score, the weightiest first.'),
    facts(rows),
  ];
}

export function methodBlocks(finding: Finding): Block[] {
  const { run, result } = finding;
  const { request, manifest } = run;
  return [
    heading('Method'),
    paragraph(
      'The documents were split into verbatim passages, and passages were linked where they share names or other ties. ' +
        'Five search agents walked those links, each searching for the question or a part of it, and each chain was scored as a whole. ' +
        (run.outdated
          ? 'An earlier engine made this run: “trails verify” checks its bundle’s evidence and hashes, and the release that made it can repeat it.'
          : 'The same inputs always give the same run: “trails verify” repeats it from its bundle and compares the run hash.'),
    ),
    facts([
      ['Searched for', [...new Set(result.framings)].join('\n')],
      ['Scoring', describeScoring(run.scoring)],
      ['Earlier work', manifest?.commons ? 'The team’s earlier runs and marks steered this run' : 'Not used'],
      ['Words not found', result.unmatchedTerms.join(', ')],
      ['Started at', request.start && cite(finding, request.start)],
      ['Left out', citeSuppressed(finding)],
      ['Limits', describeScope(request.scope)],
      ['Run by', `${run.author.name}, ${run.createdAt.slice(0, 16).replace('T', ' ')} UTC`],
      ['Run', `${run.id}, seed ${request.seed}, ${run.tick} ticks`],
      ['Evidence hash', manifest?.graphHash as string | undefined],
      ['Run hash', run.hash],
    ]),
    ...scoreBlocks(finding),
  ];
}
