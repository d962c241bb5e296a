import type { GraphEdit } from '@trails/contracts';
import type { Corpus } from '../corpus';
import { editsOfKind } from '../edits';
import { NO_NAME, type NameDictionary } from './name-dictionary';

/** For a fragment, the names that mean somebody else there, and the name that stands in for each. */
export type Splits = Map<number, Map<number, number>>;

/** Applies the analysts' word on who is who. */
export function applyNameEdits(
  corpus: Corpus,
  dictionary: NameDictionary,
  edits: readonly GraphEdit[],
): Splits {
  for (const edit of editsOfKind(edits, 'merge-names')) {
    const [shown, ...aliases] = edit.names
      .map((key) => dictionary.find(key))
      .filter((name) => name !== NO_NAME);
    for (const alias of aliases) dictionary.merge(alias, shown);
  }
  const splits: Splits = new Map();
  for (const edit of editsOfKind(edits, 'split-name')) {
    const name = dictionary.find(edit.name);
    if (name === NO_NAME) continue;
    const namesake = dictionary.addNamesake(name);
    for (const id of edit.fragmentIds) {
      const fragment = corpus.fragments.indexOf(id);
      splits.set(fragment, (splits.get(fragment) ?? new Map<number, number>()).set(name, namesake));
    }
  }
  return splits;
}
