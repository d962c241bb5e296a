import type { GraphEdit } from '@trails/contracts';
import { editsOfKind } from './edits';
import type { StoredPassage } from './segment/segment';

type SourceDetails = Pick<StoredPassage, 'date' | 'source' | 'reliability'>;
/** Null takes away what the document says. */
type Correction = { date?: string | null; source?: string | null; reliability?: number };

const over = <Value>(later: Value | undefined, earlier: Value): Value =>
  later === undefined ? earlier : later;

/** Applies the analysts' corrections of date, source and reliability to what a document says of itself. */
export function sourceCorrector(
  edits: readonly GraphEdit[],
): <Details extends SourceDetails>(documentId: string, details: Details) => Details {
  const ratings = new Map(editsOfKind(edits, 'rate-source').map((edit) => [edit.source, edit.reliability]));
  const corrections = new Map<string, Correction>();
  for (const { documentId, date, source, reliability } of editsOfKind(edits, 'describe-document')) {
    const earlier = corrections.get(documentId);
    corrections.set(documentId, {
      date: over(date, earlier?.date),
      source: over(source, earlier?.source),
      reliability: reliability ?? earlier?.reliability,
    });
  }
  if (ratings.size + corrections.size === 0) return (_, details) => details;
  return (documentId, details) => {
    const correction = corrections.get(documentId);
    const source = over(correction?.source, details.source) ?? undefined;
    const reliability = correction?.reliability ?? ratings.get(source ?? '') ?? details.reliability;
    if (!correction && reliability === details.reliability) return details;
    return { ...details, date: over(correction?.date, details.date) ?? undefined, source, reliability };
  };
}
