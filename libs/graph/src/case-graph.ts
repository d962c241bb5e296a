import { hash } from 'node:crypto';
import type { Fragment, GraphEdit, Link } from '@trails/contracts';
import { BoundedCache } from './bounded-cache';
import { canonicalJson } from './canonical-json';
import { Copies } from './copies/copies';
import { NO_TERM, type Corpus } from './corpus';
import { ONE } from './fixed-point';
import type { FragmentTable } from './fragment-table';
import type { GraphIndex } from './building/version';
import { DeclaredLinks } from './links/declared-links';
import { linkId, type Edge } from './links/edge';
import { LinkFinder } from './links/link-finder';
import { linkReason } from './links/link-reason';
import type { NameIndex } from './names/index-names';
import { NO_NAME } from './names/name-dictionary';
import { readCues, type Cue } from './question/cues';
import { Revisions } from './revisions';
import type { Postings } from './search/postings';
import { SearchSpace } from './search/search-space';
import { columnsOf } from './sparse-rows';
import { latinSpellingsOfStem } from './text/latin-spellings';

/** Raise it whenever the same segments would give other names, links or weights. */
export const BUILDER_VERSION = 2;
const EDGE_BYTES = 80;

/** A cue, found in one graph. */
export interface Probe {
  postings: Postings;
  key: number;
  weight: number;
}

export function graphHash(
  { segments }: FragmentTable,
  edits: readonly GraphEdit[],
  builderVersion = BUILDER_VERSION,
): string {
  const segmentHashes = segments.map((segment) => segment.hash);
  return hash('sha256', canonicalJson(['graph', builderVersion, segmentHashes, edits]));
}

/** An immutable view of a case's evidence. Fragments are numbered from 0, alike in any upload order. */
export class CaseGraph {
  readonly hash: string;
  readonly fragmentCount: number;
  readonly fragments: FragmentTable;
  readonly corpus: Corpus;
  readonly terms: Postings;
  readonly names: NameIndex;
  readonly searchSpace: SearchSpace;
  readonly declared: DeclaredLinks;
  readonly revisions: Revisions;
  readonly copies: Copies;
  readonly finder: LinkFinder;
  private readonly edgeCache = new BoundedCache<readonly Edge[]>((edges) => EDGE_BYTES * edges.length);

  constructor(
    { corpus, names, terms }: GraphIndex,
    readonly edits: readonly GraphEdit[],
  ) {
    this.corpus = corpus;
    this.names = names;
    this.terms = terms;
    this.fragments = corpus.fragments;
    this.fragmentCount = this.fragments.count;
    this.hash = graphHash(this.fragments, edits);
    this.searchSpace = new SearchSpace(this.corpus, this.terms);
    this.declared = new DeclaredLinks(this.fragments, edits);
    this.revisions = new Revisions(this.corpus, this.names);
    this.copies = new Copies(this.corpus, this.terms);
    this.finder = new LinkFinder(this.corpus, this.terms, this.names);
  }

  fragment(index: number): Fragment {
    return this.fragments.fragment(index);
  }

  /** -1 when the graph has no such fragment. */
  indexOf(id: string): number {
    return this.fragments.indexOf(id);
  }

  /** The fragment's strongest links, strongest first. */
  links(index: number, limit: number): Link[] {
    return this.edges(index)
      .slice(0, limit)
      .map((edge) => this.describe(index, edge));
  }

  /** The links that a walk can take from a fragment, strongest first. */
  edges(index: number): readonly Edge[] {
    return this.edgeCache.get(index, () => this.deriveEdges(index));
  }

  /** The same without the cache, for a pass over the whole graph. */
  deriveEdges(index: number): readonly Edge[] {
    return this.declared.overlay(index, this.finder.from(index));
  }

  reasonFor(edge: Edge): string {
    return linkReason(this.corpus, this.names, edge);
  }

  describe(from: number, edge: Edge): Link {
    const ends = { from: this.fragments.id(from), to: this.fragments.id(edge.to), type: edge.type };
    return { id: linkId(ends), ...ends, strength: edge.strength / ONE, reason: this.reasonFor(edge) };
  }

  /** The names in a fragment, each as it is shown, with the number of fragments that hold it. */
  namesIn(index: number): { name: string; fragmentCount: number }[] {
    const { postings } = this.names;
    return columnsOf(postings.byFragment, index).map((name) => {
      return { name: this.names.spell(name), fragmentCount: postings.frequency(name) };
    });
  }

  cues(question: string): Cue[] {
    return readCues(this.corpus, this.names.dictionary, question);
  }

  /** The cue weighted by its rarity; undefined when no fragment holds it. */
  probe(cue: Pick<Cue, 'kind' | 'key'>): Probe | undefined {
    const key = cue.kind === 'term' ? this.heldTerm(cue.key) : this.names.dictionary.find(cue.key);
    const postings = cue.kind === 'term' ? this.terms : this.names.postings;
    if (key === undefined || key === NO_NAME || postings.frequency(key) === 0) return undefined;
    return { postings, key, weight: postings.rarity(key) };
  }

  /** A name in another alphabet that no fragment holds is looked for in Latin letters. */
  private heldTerm(stem: string): number | undefined {
    const isHeld = (term = NO_TERM): boolean => term !== NO_TERM && this.terms.frequency(term) > 0;
    const own = this.corpus.termNumber(stem);
    if (isHeld(own)) return own;
    return latinSpellingsOfStem(stem)
      .map((word) => this.corpus.termOf(word))
      .find((term) => isHeld(term));
  }
}
