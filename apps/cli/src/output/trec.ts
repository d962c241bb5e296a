/** One question's lines of a TREC run. */
export function trecLines(questionId: string, fragmentIds: string[]): string {
  // Evaluators sort by score and break ties by id, so the score counts down to keep the order.
  return fragmentIds
    .map(
      (id, index) =>
        `${field(questionId)} Q0 ${field(id)} ${index + 1} ${fragmentIds.length - index} trails\n`,
    )
    .join('');
}

function field(id: string): string {
  return id.replace(/[\s\p{Cc}]/gu, encodeURIComponent);
}
