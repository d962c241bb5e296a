import type { Passage } from '@trails/graph';
import { fieldsText, fieldsWithin } from '../tables/fields';
import { label } from './clean';
import { splitSpan, trimmed, type Span } from './split';

/** A record is its author's own unit, so it stays whole for longer than a paragraph does. */
export const MAX_RECORD_CHARS = 4200;
const MAX_CONTEXT_CHARS = 80;

/** The parts of a long record, each with all that the record says about itself. */
export function splitRecord(passage: Passage): (Span & { part: Passage })[] {
  const { text, fields } = passage;
  const spans = splitSpan(text, trimmed(text, 0, text.length));
  const partFields = fields && fieldsWithin(fields, spans);
  // The middle of a long cell would not say which row it belongs to.
  const context = fields?.filter(([, value]) => value.length <= MAX_CONTEXT_CHARS).slice(0, 3) ?? [];
  const title = passage.title ?? label(fieldsText(context));
  return spans.map((span, at) => ({
    ...span,
    part: { ...passage, text: text.slice(span.start, span.end), title, fields: partFields?.[at] },
  }));
}
