import type { Answer, Findings } from '@trails/contracts';
import type { Catalog } from '../evidence/catalog';

/** A result for scripts: under the ids that the command line shows, with each fragment that it cites. */
export function resultJson(result: Findings, catalog: Catalog): object {
  const cited = new Set<string>();
  const cite = (fragmentId: string): string => {
    cited.add(fragmentId);
    return catalog.shownId(fragmentId);
  };
  const answer = result.answer && answerJson(result.answer, cite);
  const corridors = result.corridors.map((corridor) => ({
    ...corridor,
    steps: corridor.steps.map(({ link, ...step }) => ({
      ...step,
      fragmentId: cite(step.fragmentId),
      link: link && { ...link, from: cite(link.from), to: cite(link.to) },
    })),
  }));
  const ranking = result.ranking.map((entry) => ({ ...entry, fragmentId: cite(entry.fragmentId) }));
  const contrary = result.contrary.map((entry) => ({
    ...entry,
    fragmentId: cite(entry.fragmentId),
    against: entry.against && cite(entry.against),
  }));
  const copies = result.copies.map((entry) => ({
    ...entry,
    fragmentId: cite(entry.fragmentId),
    tellings: entry.tellings.map(cite),
  }));
  const { outcome, framings, unmatchedTerms } = result;
  const fragments = Array.from(cited, (id) => catalog.show(id));
  return { outcome, answer, framings, corridors, ranking, contrary, copies, unmatchedTerms, fragments };
}

function answerJson(answer: Answer, cite: (fragmentId: string) => string): Answer {
  const { fragmentIds, quotes, nearest, earlier, sides } = answer;
  return {
    ...answer,
    fragmentIds: fragmentIds.map(cite),
    quotes: quotes.map((quote) => ({ ...quote, fragmentId: cite(quote.fragmentId) })),
    nearest: nearest.map(cite),
    earlier: earlier.map(cite),
    sides: sides && { for: sides.for.map(cite), against: sides.against.map(cite) },
  };
}
