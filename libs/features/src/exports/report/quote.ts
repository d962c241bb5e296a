import {
  type CitedFragment,
  currentIdIn,
  describeOutdated,
  describePlace,
  ERASED_TEXT,
  formatPercent,
  formatTimes,
  splitAtQuotes,
  tidy,
} from '@trails/contracts';
import type { Quotation } from './blocks';
import type { Finding } from './finding';

export function citeFragment(fragment: CitedFragment | undefined): string {
  if (!fragment || fragment.erased) return 'a document that has been erased';
  const { documentName, locator, key, source, date, reliability, withdrawn } = fragment;
  return [
    [documentName, key ?? describePlace(locator)].filter(Boolean).join(', '),
    source,
    date?.replace('T', ' '),
    reliability !== undefined && `reliability ${formatPercent(reliability)}`,
    withdrawn && 'since withdrawn from the case',
  ]
    .filter(Boolean)
    .join(' · ');
}

export const cite = ({ run }: Finding, id: string): string =>
  citeFragment(run.fragments.find((each) => each.id === id));

export function describeMarks({ marks, run }: Finding, id: string): string[] {
  const targetId = currentIdIn(run, id);
  return marks
    .filter((mark) => mark.targetId === targetId)
    .map((mark) => `${mark.author.name} marked it “${mark.label}”${describeOutdated(mark)}.`);
}

function describeJudgement({ judgements }: Finding, id: string): string[] {
  const { stance = 'unjudged', rationale } = judgements.find(({ fragmentId }) => fragmentId === id) ?? {};
  return [
    ...(stance === 'unjudged' ? [] : [`A model judged it “${stance}”.`]),
    ...(rationale ? [`The model’s words, which are not evidence: ${rationale}`] : []),
  ];
}

function describeCopies(finding: Finding, id: string): string[] {
  const copies = finding.result.copies.find(({ fragmentId }) => fragmentId === id);
  if (!copies) return [];
  const [earliest] = copies.tellings;
  const origin = earliest === id ? 'This is the earliest.' : `The earliest is ${cite(finding, earliest)}.`;
  return [`One voice, told ${formatTimes(copies.count)}: the copies do not corroborate it. ${origin}`];
}

export function quote(finding: Finding, id: string, contrary = false): Quotation {
  const fragment = finding.run.fragments.find((each) => each.id === id) ?? { id, text: ERASED_TEXT };
  return {
    kind: 'quotation',
    fragmentId: id,
    pieces: splitAtQuotes(fragment, finding.result.answer).map(tidy),
    citation: cite(finding, id),
    remarks: [describeMarks, describeJudgement, describeCopies].flatMap((describe) => describe(finding, id)),
    contrary,
  };
}
