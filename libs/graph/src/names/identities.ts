import type { GraphEdit } from '@trails/contracts';
import type { Transfer } from '../building/transfer';
import type { Corpus } from '../corpus';
import { editsOfKind, splitJoinedBy } from '../edits';
import { NO_NAME, type NameDictionary } from './name-dictionary';
import { upgradeNameKey } from './name-key';
import type { PhraseTrie } from './phrase-trie';

/** For a fragment, the names that mean somebody else there, and the name that stands in for each. */
export type Splits = Map<number, Map<number, number>>;

/** Applies the analysts' word on who is who. */
export class Identities {
  /** By the split's place among the splits and by its name, so that a split keeps its namesake. */
  private namesakes = new Map<string, number>();

  constructor(private readonly trie: PhraseTrie) {}

  transfer(state: Transfer): void {
    this.namesakes = new Map(state.json([...this.namesakes]));
  }

  apply(corpus: Corpus, dictionary: NameDictionary, edits: readonly GraphEdit[]): Splits {
    const merges = editsOfKind(edits, 'merge-names').map((edit) => ({
      edit,
      split: splitJoinedBy(edit, edits),
    }));
    const merge = ([shown, ...aliases]: number[]): void => {
      for (const alias of aliases) dictionary.merge(alias, shown);
    };
    const find = (keys: string[]): number[] =>
      keys.map((key) => findNamed(dictionary, key)).filter((name) => name !== NO_NAME);
    for (const { edit, split } of merges) merge(find(edit.names.slice(split ? 1 : 0)));
    const namesakeOf = new Map<GraphEdit | undefined, { name: number; namesake: number }>();
    const splits: Splits = new Map();
    editsOfKind(edits, 'split-name').forEach((edit, place) => {
      const name = findNamed(dictionary, edit.name);
      if (name === NO_NAME) return;
      const namesake = this.namesakes.get(`${place} ${name}`) ?? this.trie.addNamesake(name);
      this.namesakes.set(`${place} ${name}`, namesake);
      dictionary.admitNamesake(namesake);
      namesakeOf.set(edit, { name, namesake });
      for (const id of edit.fragmentIds) {
        const fragment = corpus.fragments.indexOf(id);
        if (fragment < 0) continue;
        splits.set(fragment, (splits.get(fragment) ?? new Map<number, number>()).set(name, namesake));
      }
    });
    const splitNames = new Set(Array.from(namesakeOf.values(), ({ name }) => name));
    for (const { edit, split } of merges) {
      const namesake = namesakeOf.get(split)?.namesake;
      if (namesake !== undefined)
        merge([namesake, ...find(edit.names.slice(1)).filter((name) => !splitNames.has(name))]);
    }
    return splits;
  }
}

function findNamed(dictionary: NameDictionary, key: string): number {
  const name = dictionary.find(key);
  return name === NO_NAME ? dictionary.find(upgradeNameKey(key)) : name;
}
