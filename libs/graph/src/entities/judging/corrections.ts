import type { GraphEdit } from '@trails/contracts';
import type { Steps } from '../../building/steps';
import type { CaseGraph } from '../../case-graph';
import { editsOfKind, splitJoinedBy } from '../../edits';
import { type Census, Name, unite } from './census';

/** For a name's first, second or later split, where the analyst gave none. */
export const defaultQualifier = (count: number): string => (count === 1 ? 'namesake' : `namesake ${count}`);

/** The analysts' merges and splits, as they bear on entities. */
export class Corrections {
  /** The spellings that a merge names. */
  readonly merged = new Set<Name>();
  readonly namesakes = new Map<GraphEdit, Name>();
  /** For a fragment, the namesake that stands in for an entity there. */
  private readonly splits = new Map<number, Map<Name, Name>>();

  constructor(
    private readonly graph: CaseGraph,
    private readonly census: Census,
  ) {
    for (const { names } of editsOfKind(graph.edits, 'merge-names'))
      for (const key of names) this.merged.add(census.addKey(key));
  }

  *apply(): Steps {
    const { graph, census } = this;
    const merges = editsOfKind(graph.edits, 'merge-names').map((edit) => ({
      names: edit.names.map((key) => census.addKey(key)),
      split: splitJoinedBy(edit, graph.edits),
    }));
    for (const { names, split } of merges) merge(split ? names.slice(1) : names);
    yield* this.split();
    for (const { names, split } of merges) {
      const namesake = split && this.namesakes.get(split);
      if (namesake && names[1].root !== names[0].root) unite(namesake, names[1]);
    }
  }

  /** Whom a name means in a fragment. */
  meaningOf(name: Name, fragment: number): Name {
    const { root } = name;
    return this.splits.get(fragment)?.get(root.namesake?.of.root ?? root)?.root ?? root;
  }

  private *split(): Steps {
    const counts = new Map<Name, number>();
    const byKey = new Map<string, Name>();
    for (const edit of editsOfKind(this.graph.edits, 'split-name')) {
      const of = this.census.addKey(edit.name);
      const count = (counts.get(of) ?? 0) + 1;
      counts.set(of, count);
      const qualifier = edit.qualifier ?? defaultQualifier(count);
      const key = `${of.key}#${qualifier}`;
      const namesake = byKey.get(key) ?? new Name(key, of.spelling);
      [namesake.type, namesake.namesake] = [of.root.type ?? 'other', { of, qualifier }];
      byKey.set(key, namesake);
      this.namesakes.set(edit, namesake);
      for (const id of edit.fragmentIds) {
        const fragment = this.graph.indexOf(id);
        this.splits.set(
          fragment,
          (this.splits.get(fragment) ?? new Map<Name, Name>()).set(of.root, namesake),
        );
        yield;
      }
    }
  }
}

/** The first that the case holds is shown. */
function merge(names: Name[]): void {
  const shown = names.find((name) => name.count > 0) ?? names[0];
  const type =
    [shown, ...names].map((name) => name.root.type).find((each) => each && each !== 'other') ?? 'other';
  const { root } = shown;
  if (root !== shown) [root.same, shown.same] = [shown, undefined];
  for (const name of names) {
    [name.type, name.parts] = [type, undefined];
    unite(shown, name);
  }
}
