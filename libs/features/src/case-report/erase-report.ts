import {
  type AnyNode,
  ERASED_TEXT,
  plainText,
  type ReportContent,
  type ReportQuotation,
} from '@trails/contracts';
import type { Transaction } from '@trails/database';
import { type Erasure, quotes, redactQuotations } from '../redaction';
import { findVersion, writeVersion } from './report-version.store';

export const quotationsOf = ({ content }: ReportContent): ReportQuotation['attrs'][] =>
  content.flatMap((block) => (block.type === 'quotation' ? block.attrs : []));

export function blankQuotations(
  report: ReportContent,
  isErased: (quotation: ReportQuotation['attrs']) => boolean,
): ReportContent {
  const content = report.content.map((block) =>
    block.type === 'quotation' && isErased(block.attrs)
      ? { ...block, attrs: { ...block.attrs, text: ERASED_TEXT } }
      : block,
  );
  return { ...report, content };
}

function redactProse(node: AnyNode, erasure: Erasure): AnyNode {
  if (!node.content) return node;
  if (node.type !== 'paragraph' && node.type !== 'heading')
    return { ...node, content: node.content.map((child) => redactProse(child, erasure)) };
  const text = plainText(node);
  if (!quotes(text, erasure)) return node;
  // A quotation may run across bold and italic, so the paragraph is redacted as one plain text.
  const lines = redactQuotations(text.replaceAll('\n', ' '), erasure);
  const citations = node.content.filter(({ type }) => type === 'citation');
  return { ...node, content: [{ type: 'text', text: lines }, ...citations] };
}

/** Takes the erased text out of the report and out of every version of its history. */
export async function eraseFromReport(tx: Transaction, erasure: Erasure): Promise<void> {
  const latest = await findVersion(tx, erasure.caseId);
  /** Whether words of the erased text that are credited to another document stand nowhere in the case now. */
  const isGone = new Map<string, boolean>();
  for (let version = latest; version; version = await findVersion(tx, erasure.caseId, version.number - 1)) {
    const suspects = quotationsOf(version.content)
      .filter(
        ({ fragmentId, text }) => !erasure.touches(fragmentId) && !isGone.has(text) && quotes(text, erasure),
      )
      .map(({ text }) => text);
    const absent = await erasure.absent(suspects);
    for (const text of suspects) isGone.set(text, absent.has(text));
    const content = blankQuotations(
      redactProse(version.content, erasure) as ReportContent,
      ({ fragmentId, text }) => erasure.touches(fragmentId) || isGone.get(text) === true,
    );
    if (JSON.stringify(content) === JSON.stringify(version.content)) continue;
    // A new revision, so that an editor that still shows the text cannot save it back.
    await writeVersion(tx, {
      ...version,
      content,
      revision: version.revision + (version === latest ? 1 : 0),
    });
  }
}
