import type { GraphEdit } from '@trails/contracts';
import { editsOfKind } from './edits';
import type { Segment, StoredPassage } from './segment/segment';

type SourceDetails = Pick<StoredPassage, 'date' | 'source' | 'reliability'>;

/** Applies the analysts' corrections of date, source and reliability to what a document says of itself. */
export function sourceCorrector(
  edits: readonly GraphEdit[],
): <Details extends SourceDetails>(documentId: string, details: Details) => Details {
  const ratings = new Map(editsOfKind(edits, 'rate-source').map((edit) => [edit.source, edit.reliability]));
  const corrections = new Map<string, SourceDetails>();
  for (const { documentId, date, source, reliability } of editsOfKind(edits, 'describe-document')) {
    const earlier = corrections.get(documentId);
    corrections.set(documentId, {
      date: date ?? earlier?.date,
      source: source ?? earlier?.source,
      reliability: reliability ?? earlier?.reliability,
    });
  }
  return (documentId, details) => {
    const correction = corrections.get(documentId);
    const source = correction?.source ?? details.source;
    const reliability = correction?.reliability ?? ratings.get(source ?? '') ?? details.reliability;
    if (!correction && reliability === details.reliability) return details;
    return { ...details, date: correction?.date ?? details.date, source, reliability };
  };
}

/** Each segment's passages, corrected. */
export function correctedPassages(segments: Segment[], edits: readonly GraphEdit[]): StoredPassage[][] {
  const correct = sourceCorrector(edits);
  return segments.map(({ documentId, passages }) =>
    edits.length === 0 ? passages : passages.map((passage) => correct(documentId, passage)),
  );
}
