import type { Fragment } from '@trails/contracts';
import { type CaseGraph, fragmentCountOf, segmentFragments, type Segment } from '@trails/graph';
import { UsageError } from '../cli-error';

export interface ShownFragment extends Fragment {
  /** The id that the engine and the server know it by, where `id` is the source's own. */
  fragmentId: string;
  file: string;
  /** Other names of the same bytes. */
  copies?: string[];
}

export interface NamedSegment {
  segment: Segment;
  /** Every name that the document was found under, sorted. */
  names: string[];
}

/** The keys that several fragments have: the parts of one long record, or different records. */
export type SharedKeys = Map<string, 'parts' | 'records'>;

/** Finding one fragment in a document costs about as much as listing this many. */
const SEARCH_COST = 32;

/**
 * Knows each fragment by the id that the command line shows: the source's own key, where that is unique.
 * A fragment is unpacked when it is first asked for.
 */
export class Catalog {
  readonly size: number;
  private readonly documents: Map<string, NamedSegment>;
  private readonly searchCounts = new Map<string, number>();
  private readonly unpacked = new Map<string, Fragment>();

  /** Giving `knownSharedKeys` spares a pass over all the fragments. */
  constructor(
    documents: NamedSegment[],
    private readonly graph: () => CaseGraph,
    private knownSharedKeys?: SharedKeys,
  ) {
    this.documents = new Map(documents.map((each) => [each.segment.documentId, each]));
    this.size = documents.reduce((sum, { segment }) => sum + fragmentCountOf(segment), 0);
  }

  get sharedKeys(): SharedKeys {
    return (this.knownSharedKeys ??= this.findSharedKeys());
  }

  namesOf(documentId: string): string[] {
    return this.documents.get(documentId)?.names ?? [];
  }

  shownId(fragmentId: string): string {
    return this.shownIdOf(this.fragment(fragmentId));
  }

  /** As `shownId`, but the parts of a long record all go by its key. */
  recordId(fragmentId: string): string {
    const { key } = this.fragment(fragmentId);
    return key && this.sharedKeys.get(key) !== 'records' ? key : fragmentId;
  }

  show(fragmentId: string): ShownFragment {
    return this.shown(this.fragment(fragmentId));
  }

  *[Symbol.iterator](): Generator<ShownFragment> {
    for (const fragment of this.all()) yield this.shown(fragment);
  }

  /** The engine's ids for one that the user typed: several for a record that was cut into parts. */
  resolve(typed: string): string[] {
    if (this.graph().indexOf(typed) >= 0) return [typed];
    const ids: string[] = [];
    for (const { id, key } of this.all()) if (key === typed) ids.push(id);
    if (ids.length > 0 && this.sharedKeys.get(typed) !== 'records') return ids;
    const fault = ids.length > 0 ? 'Several fragments have' : 'No fragment has';
    throw new UsageError(`${fault} the id "${typed}". \`trails extract\` lists the ids.`);
  }

  private shownIdOf({ id, key }: Fragment): string {
    return key && !this.sharedKeys.has(key) ? key : id;
  }

  private shown(fragment: Fragment): ShownFragment {
    const [file, ...copies] = this.namesOf(fragment.documentId);
    return {
      ...fragment,
      id: this.shownIdOf(fragment),
      fragmentId: fragment.id,
      file,
      ...(copies.length > 0 && { copies }),
    };
  }

  private *all(): Generator<Fragment> {
    for (const { segment } of this.documents.values()) yield* segmentFragments(segment);
  }

  private findSharedKeys(): SharedKeys {
    const firsts = new Map<string, Fragment>();
    const shared: SharedKeys = new Map();
    for (const fragment of this.all()) {
      if (!fragment.key) continue;
      const first = firsts.get(fragment.key);
      if (first) shared.set(fragment.key, recordOf(first) === recordOf(fragment) ? 'parts' : 'records');
      else firsts.set(fragment.key, fragment);
      this.unpacked.set(fragment.id, fragment);
    }
    return shared;
  }

  private fragment(id: string): Fragment {
    if (!this.unpacked.has(id)) this.unpack(id);
    return this.unpacked.get(id)!;
  }

  /** Unpacks the one fragment, or its whole document once that is the cheaper way. */
  private unpack(id: string): void {
    const documentId = id.slice(0, id.lastIndexOf('-'));
    const { segment } = this.documents.get(documentId)!;
    const searchCount = (this.searchCounts.get(documentId) ?? 0) + 1;
    this.searchCounts.set(documentId, searchCount);
    if (searchCount * SEARCH_COST < fragmentCountOf(segment)) {
      const { fragments } = this.graph();
      this.unpacked.set(id, { id, documentId, ...fragments.writtenPassage(fragments.indexOf(id)) });
    } else for (const fragment of segmentFragments(segment)) this.unpacked.set(fragment.id, fragment);
  }
}

function recordOf({ documentId, locator }: Fragment): string {
  return [documentId, locator.line, locator.row].join();
}
