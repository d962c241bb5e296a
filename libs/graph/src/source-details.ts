import type { GraphEdit } from '@trails/contracts';
import { editsOfKind } from './edits';
import type { Segment, StoredPassage } from './segment/segment';

/** Each segment's passages, with the analysts' corrections of date, source and reliability. */
export function correctedPassages(segments: Segment[], edits: readonly GraphEdit[]): StoredPassage[][] {
  const ratings = new Map(editsOfKind(edits, 'rate-source').map((edit) => [edit.source, edit.reliability]));
  const corrections = new Map<string, Pick<StoredPassage, 'date' | 'source' | 'reliability'>>();
  for (const { documentId, date, source, reliability } of editsOfKind(edits, 'describe-document')) {
    const earlier = corrections.get(documentId);
    corrections.set(documentId, {
      date: date ?? earlier?.date,
      source: source ?? earlier?.source,
      reliability: reliability ?? earlier?.reliability,
    });
  }
  return segments.map(({ documentId, passages }) => {
    const correction = corrections.get(documentId);
    if (!correction && ratings.size === 0) return passages;
    return passages.map((passage) => {
      const source = correction?.source ?? passage.source;
      const reliability = correction?.reliability ?? ratings.get(source ?? '') ?? passage.reliability;
      if (!correction && reliability === passage.reliability) return passage;
      return { ...passage, date: correction?.date ?? passage.date, source, reliability };
    });
  });
}
