import { buildGraph, buildSegment } from '@trails/graph';

export const QUESTION = 'Isia Vann moved the crates from the harbour';

export function graphOfTexts(texts, documentId = 'd'.repeat(20)) {
  return buildGraph([segmentOfTexts(texts, documentId)]);
}

export function segmentOfTexts(texts, id) {
  return buildSegment({ id, passages: texts.map((text, at) => ({ text, locator: { row: at + 1 } })) });
}

/** Each line matches the question, and one denies it. */
export function harbourTexts(count) {
  const words = ['ledger', 'gate', 'invoice', 'lorry', 'shed', 'crane', 'permit'];
  return Array.from({ length: count }, (_, at) =>
    at === 1
      ? 'Isia Vann never moved the crates, the foreman said.'
      : `The ${words[at % 7]} note ${at} puts ${at % 3 ? 'crates' : 'Isia Vann'} at the harbour${' again'.repeat(at % 5)}.`,
  );
}
