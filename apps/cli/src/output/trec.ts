/** One question's lines of a TREC run. A passage that was cut into parts ranks once, where its best part does. */
export function trecLines(questionId: string, rankedIds: string[], limit: number): string {
  const fragmentIds = [...new Set(rankedIds)].slice(0, limit);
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
