import { positionOfName, type CaseGraph } from '..';
import { NO_NAME } from '../names/name-dictionary';
import { cellsOf, MAX_WEIGHT, WEIGHT_BITS } from '../sparse-rows';

/** All that a graph's index holds, a line for each fragment, with no number that follows the order of arrival. */
export function observe(graph: CaseGraph): string[] {
  const { corpus, names, terms } = graph;
  const described = new Set<string>();
  const once = (key: string, describe: () => unknown[]): unknown[] =>
    described.has(key) ? [] : (described.add(key), describe());
  const describeName = (name: number): unknown[] => [
    names.spell(name),
    names.spread(name),
    names.subjectCount(name),
    names.postings.rarity(name),
    names.postings.holders(name).join(),
  ];
  const keyOf = (name: number): string => (name === NO_NAME ? '' : names.dictionary.keyOf(name));
  return Array.from({ length: graph.fragmentCount }, (_, fragment) => {
    const ownNames = Array.from(cellsOf(names.postings.byFragment, fragment), (cell) => {
      const name = cell >> WEIGHT_BITS;
      const position = positionOfName(names, name, fragment) - corpus.bodyStart(fragment);
      return [keyOf(name), cell & MAX_WEIGHT, position, once(`name ${name}`, () => describeName(name))];
    });
    const ownTerms = Array.from(cellsOf(terms.byFragment, fragment), (cell) => {
      const term = cell >> WEIGHT_BITS;
      const describe = (): unknown[] => [terms.rarity(term), terms.holders(term).join()];
      return [corpus.terms[term], cell & MAX_WEIGHT, once(`term ${term}`, describe)];
    });
    const subject = [keyOf(names.subjects[fragment]), keyOf(names.families[fragment])];
    return JSON.stringify([
      graph.fragments.id(fragment),
      graph.fragments.reliabilities[fragment],
      subject,
      ownNames,
      ownTerms,
    ]);
  });
}
