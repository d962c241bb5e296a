import { routes } from '@trails/contracts';

/** Replaces a stored run's answer, so that each kind can be shown whatever the engine makes of the question. */
export async function storeAnswer(server, run, fields) {
  const answer = fields && {
    ...{ status: 'answered', confidence: 0.83, form: 'question', verdict: null, sides: null },
    ...{ fragmentIds: [], quotes: [], missing: [], nearest: [], earlier: [], spellings: [] },
    ...fields,
  };
  const result = JSON.stringify({ ...run.result, answer });
  await server.sql('UPDATE runs SET result = $2 WHERE id = $1', [run.id, result]);
}

export function quoteOf(fragment, text) {
  const start = fragment.text.indexOf(text);
  return { text, fragmentId: fragment.id, start, end: start + text.length };
}

/** The first fragment of each document, by the file's name without its folder or ending. */
export async function fragmentsByName(person, params, documents) {
  const entries = documents.map(async ({ id: documentId, names: [name] }) => [
    name.replace(/^.*\/|\.\w+$/g, ''),
    (await person.api(routes.listFragments, { params: { ...params, documentId } })).items[0],
  ]);
  return Object.fromEntries(await Promise.all(entries));
}
