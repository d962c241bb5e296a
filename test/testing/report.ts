import { routes } from '@trails/contracts';

export const text = (words, ...marks) => ({
  type: 'text',
  ...(marks.length > 0 && { marks: marks.map((type) => ({ type })) }),
  text: words,
});
export const paragraph = (...inlines) => ({
  type: 'paragraph',
  content: inlines.map((inline) => (typeof inline === 'string' ? text(inline) : inline)),
});
export const heading = (words) => ({ type: 'heading', attrs: { level: 1 }, content: [text(words)] });
export const list = (type, ...items) => ({
  type,
  ...(type === 'orderedList' && { attrs: { start: 1 } }),
  content: items.map((item) => ({ type: 'listItem', content: [item].flat() })),
});
export const quotation = ({ id }, words) => ({ type: 'quotation', attrs: { fragmentId: id, text: words } });
export const citation = ({ id }) => ({ type: 'citation', attrs: { fragmentId: id } });
export const answer = ({ id }) => ({ type: 'answer', attrs: { runId: id, rank: 1 } });
export const matrix = (...hypothesisIds) => ({ type: 'matrix', attrs: { hypothesisIds, rows: 15 } });
export const chart = ({ id }) => ({ type: 'chart', attrs: { chartId: id } });
export const report = (...content) => ({ type: 'doc', content });

/** Replaces a case's report with these blocks. */
export async function writeReport({ api }, params, ...blocks) {
  const { revision } = await api(routes.getReport, { params });
  return api(routes.saveReport, { params, body: { content: report(...blocks), replaces: revision } });
}

export async function findPassage({ api }, params, q) {
  return (await api(routes.searchFragments, { params, query: { q } })).items[0];
}
