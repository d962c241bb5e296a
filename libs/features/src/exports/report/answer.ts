import { type AnswerSection, tellAnswer, tidy } from '@trails/contracts';
import { heading, note, paragraph, subheading, type Telling } from './blocks';
import type { Finding } from './finding';
import { quote } from './quote';

function sectionBlocks(finding: Finding, { role, title, passages }: AnswerSection): Telling[] {
  const quotations = passages.map(({ fragmentId, quote: words }) => ({
    ...quote(finding, fragmentId, role === 'against'),
    ...(words !== undefined && { pieces: [tidy(words)] }),
  }));
  return [subheading(title), ...quotations];
}

export function answerBlocks(finding: Finding): Telling[] {
  const told = tellAnswer(finding.result);
  if (!told) return [];
  return [
    heading(`What the search found: ${told.status.toLowerCase()}`),
    ...(told.verdict ? [paragraph(told.verdict)] : []),
    ...[told.trust, ...told.notes].map(note),
    ...told.sections.flatMap((section) => sectionBlocks(finding, section)),
  ];
}
