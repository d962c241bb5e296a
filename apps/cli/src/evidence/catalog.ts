import type { Fragment } from '@trails/contracts';
import { segmentFragments, type Segment } from '@trails/graph';
import { UsageError } from '../cli-error';

export interface ShownFragment extends Fragment {
  /** The id that the engine and the server know it by, where `id` is the source's own. */
  fragmentId: string;
  file: string;
  /** Other names of the same bytes. */
  copies?: string[];
}

/** Knows each fragment by the id that the command line shows: the source's own key, where that is unique. */
export class Catalog {
  private readonly names = new Map<string, string[]>();
  private readonly byId = new Map<string, Fragment>();
  /** Null for a key that several fragments share. */
  private readonly byKey = new Map<string, Fragment | null>();

  get size(): number {
    return this.byId.size;
  }

  add(segment: Segment, names: string[]): void {
    this.names.set(segment.documentId, names);
    for (const fragment of segmentFragments(segment)) {
      this.byId.set(fragment.id, fragment);
      if (fragment.key) this.byKey.set(fragment.key, this.byKey.has(fragment.key) ? null : fragment);
    }
  }

  namesOf(documentId: string): string[] {
    return this.names.get(documentId) ?? [];
  }

  shownId(fragmentId: string): string {
    const { key } = this.fragment(fragmentId);
    return key && this.byKey.get(key) ? key : fragmentId;
  }

  show(fragmentId: string): ShownFragment {
    const fragment = this.fragment(fragmentId);
    const [file, ...copies] = this.namesOf(fragment.documentId);
    return {
      ...fragment,
      id: this.shownId(fragmentId),
      fragmentId,
      file,
      ...(copies.length > 0 && { copies }),
    };
  }

  *[Symbol.iterator](): Generator<ShownFragment> {
    for (const id of this.byId.keys()) yield this.show(id);
  }

  /** The engine's id for one that the user typed. */
  resolve(typed: string): string {
    return (this.byKey.get(typed) ?? this.fragment(typed)).id;
  }

  private fragment(id: string): Fragment {
    const fragment = this.byId.get(id);
    if (fragment) return fragment;
    const fault = this.byKey.has(id) ? 'Several fragments have' : 'No fragment has';
    throw new UsageError(`${fault} the id "${id}". \`trails extract\` lists the ids.`);
  }
}
