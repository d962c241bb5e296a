import type { CaseGraph } from '../../case-graph';
import { ROLES } from '../../names/roles';
import { cellsOf, MAX_WEIGHT, WEIGHT_BITS } from '../../sparse-rows';
import { hasCapital } from '../../text/tokens';
import type { Census, Name } from './census';

interface Phrase {
  name: Name;
  tokens: Int32Array;
}

/** Takes from the graph the mentions that have no capitals: people's full names in a chat, and merged nicknames. */
export class LowerCaseMentions {
  private readonly phrases = new Map<number, Phrase[]>();

  constructor(
    private readonly graph: CaseGraph,
    private readonly census: Census,
    private readonly merged: ReadonlySet<Name>,
  ) {}

  /** Yields `undefined` between the fragment's names, of which there may be very many. */
  *in(fragment: number): Generator<Name | undefined> {
    const { corpus, names } = this.graph;
    const [cells, positions] = [
      cellsOf(names.postings.byFragment, fragment),
      cellsOf(names.positions, fragment),
    ];
    const [start, end] = [corpus.bodyStart(fragment), corpus.bodyEnd(fragment)];
    for (let at = 0; at < cells.length; at++) {
      if (at % 256 === 255) yield undefined;
      const position = positions[at];
      const isLowerCase = position >= start && position < end && !hasCapital(corpus.tokens[position]);
      if ((cells[at] & MAX_WEIGHT) < ROLES.mention || (!isLowerCase && this.merged.size === 0)) continue;
      for (const { name, tokens } of this.phrasesOf(cells[at] >> WEIGHT_BITS)) {
        const isMerged = this.merged.has(name);
        if (!isMerged && !isLowerCase) continue;
        const [from, to] = isMerged ? [start, end] : [position, position + tokens.length];
        if (corpus.findPhrase(fragment, tokens, from, to) !== undefined) yield name;
      }
    }
  }

  private phrasesOf(known: number): Phrase[] {
    let phrases = this.phrases.get(known);
    if (phrases) return phrases;
    const { dictionary } = this.graph.names;
    phrases = (dictionary.groups.get(known) ?? [known]).flatMap((each) => {
      const name = this.census.byKey.get(dictionary.keyOf(each));
      const counts = name && (this.merged.has(name) || (name.type === 'person' && name.key.includes(' ')));
      return counts ? { name, tokens: dictionary.tokensOf(each) } : [];
    });
    this.phrases.set(known, phrases);
    return phrases;
  }
}
