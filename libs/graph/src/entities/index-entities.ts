import type { EntityRef } from '@trails/contracts';
import type { Steps } from '../building/steps';
import type { CaseGraph } from '../case-graph';
import { type SparseRows, transpose } from '../sparse-rows';
import { forgetWords } from './english';
import { entityId } from './entity-id';
import { Census, type Name } from './judging/census';
import { Corrections } from './judging/corrections';
import { aliasesIn, joinSpellings } from './judging/join-spellings';
import { judgeNames } from './judging/judge-names';
import { LowerCaseMentions } from './judging/lower-case';
import { ShortForms } from './judging/short-forms';
import { type CountedSightings, ITEMS_PER_STEP, takeCensus } from './judging/take-census';
import { type Form, MentionTable } from './mention-table';
import { ANY_PART, CUE, PART } from './reading/cues';

export interface FoundEntity extends EntityRef {
  key: string;
  qualifier?: string;
  /** For a namesake, the entity that it was split from. */
  splitFrom?: string;
  mentionCount: number;
  /** Whether a column or the form of an identifier gave the type, which no model then overrules. */
  isTypeCertain: boolean;
  forms: Form[];
}

/** What one graph says of its entities, before anybody retypes or hides one. Rows are weighted by `PART`. */
export interface EntityIndex {
  graph: CaseGraph;
  found: FoundEntity[];
  /** Places in `found`, the most mentioned first. */
  ranking: number[];
  /** By the id of each spelling. */
  byId: Map<string, number>;
  byFragment: SparseRows;
  holders: SparseRows;
  formsIn(fragment: number): Form[];
}

/** Sights what may be names, judges them by all that the case says, and then lists who is named where. */
export function* indexEntities(graph: CaseGraph): Steps<EntityIndex> {
  const census = new Census();
  const { documents, owners, acronyms } = yield* takeCensus(graph.fragments.segments, census);
  const corrections = new Corrections(graph, census);
  const aliases = (yield* aliasesIn(graph)).concat(acronyms);
  const defined = new Set(aliases.filter((keys) => keys.some((key) => !key.includes(' '))).flat());
  yield* judgeNames(census, (name) => defined.has(name.key) || corrections.merged.has(name));
  yield* joinSpellings(census, aliases, owners);
  yield* corrections.apply();
  const table = yield* listMentions(graph, census, documents, corrections);

  const byId = new Map<string, number>();
  const certain = new Set<Name>();
  for (const names of [census.byKey.values(), corrections.namesakes.values()]) {
    for (const name of names) {
      const number = table.numbers.get(name.root);
      if (number !== undefined) byId.set(entityId(name.key), number);
      if (name.declared) certain.add(name.root);
      yield;
    }
  }
  const found: FoundEntity[] = [];
  for (const [number, root] of table.roots.entries()) {
    found.push({
      id: entityId(root.key),
      key: root.key,
      label: root.spelling,
      type: root.type ?? 'other',
      qualifier: root.namesake?.qualifier,
      splitFrom: root.namesake && entityId(root.namesake.of.key),
      mentionCount: table.counts.items[number],
      isTypeCertain: certain.has(root),
      forms: table.formsOf[number],
    });
    yield;
  }
  const [byFragment, ranking] = [table.byFragment(), yield* rank(found)];
  const holders = transpose(byFragment, found.length);
  forgetWords();
  return { graph, found, ranking, byId, byFragment, holders, formsIn: formFinder(table) };
}

/** Apart, so that the index does not keep the census in memory. */
function formFinder({ forms, formBounds }: MentionTable): EntityIndex['formsIn'] {
  return (fragment) => forms.slice(formBounds[fragment], formBounds[fragment + 1]);
}

function* listMentions(
  graph: CaseGraph,
  census: Census,
  documents: CountedSightings[],
  corrections: Corrections,
): Steps<MentionTable> {
  const table = new MentionTable(graph.fragmentCount);
  const lowerCase = new LowerCaseMentions(graph, census, corrections.merged);
  const shortForms = new ShortForms();
  yield* shortForms.learn(census);
  let fragment = 0;
  const add = (name: Name, cues: number): void => {
    if (name.parts) return name.parts.forEach((part) => add(part, cues & (ANY_PART | CUE.title)));
    const meant = shortForms.fullNameOf(name, cues) ?? name;
    if (!meant.type || (cues & CUE.title && meant.type !== 'person')) return;
    table.add(corrections.meaningOf(meant, fragment), name, cues & ANY_PART);
  };
  for (const { names, cells, starts } of documents) {
    yield* shortForms.open(withParts(names));
    for (let position = 0; position + 1 < starts.length; position++, fragment++) {
      for (let at = starts[position]; at < starts[position + 1]; at += 2) {
        add(names[cells[at]], cells[at + 1]);
        if (at % ITEMS_PER_STEP === 0) yield;
      }
      for (const name of lowerCase.in(fragment)) {
        if (name) table.add(corrections.meaningOf(name, fragment), name, PART.named);
        else yield;
      }
      table.endFragment();
      yield;
    }
  }
  return table;
}

function* withParts(names: readonly Name[]): Generator<Name> {
  for (const name of names) {
    if (name.parts) yield* withParts(name.parts);
    else yield name;
  }
}

/** A large case has millions of entities and few distinct counts, so they are grouped and not compared. */
function* rank(found: FoundEntity[]): Steps<number[]> {
  const byCount = new Map<number, number[]>();
  for (const [number, { mentionCount }] of found.entries()) {
    if (!byCount.get(mentionCount)?.push(number)) byCount.set(mentionCount, [number]);
    if (number % ITEMS_PER_STEP === 0) yield;
  }
  return [...byCount].sort(([left], [right]) => right - left).flatMap(([, group]) => group);
}
