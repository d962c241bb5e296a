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
  private readonly byKey = new Map<string, Fragment[]>();

  get size(): number {
    return this.byId.size;
  }

  add(segment: Segment, names: string[]): void {
    this.names.set(segment.documentId, names);
    for (const fragment of segmentFragments(segment)) {
      this.byId.set(fragment.id, fragment);
      if (fragment.key && !this.byKey.get(fragment.key)?.push(fragment))
        this.byKey.set(fragment.key, [fragment]);
    }
  }

  namesOf(documentId: string): string[] {
    return this.names.get(documentId) ?? [];
  }

  shownId(fragmentId: string): string {
    const { key } = this.fragment(fragmentId);
    return key && this.byKey.get(key)?.length === 1 ? key : fragmentId;
  }

  /** As `shownId`, but the parts of a long record all go by its key. */
  recordId(fragmentId: string): string {
    const { key } = this.fragment(fragmentId);
    return key && this.partsOf(key) ? key : fragmentId;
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

  /** The engine's ids for one that the user typed: several for a record that was cut into parts. */
  resolve(typed: string): string[] {
    return (this.partsOf(typed) ?? [this.fragment(typed)]).map(({ id }) => id);
  }

  /** Undefined unless the key names one record. */
  private partsOf(key: string): Fragment[] | undefined {
    const parts = this.byKey.get(key) ?? [];
    const record = ({ documentId, locator }: Fragment): string =>
      [documentId, locator.line, locator.row].join();
    const [first, last] = [parts.at(0), parts.at(-1)];
    return first && last && record(first) === record(last) ? parts : undefined;
  }

  private fragment(id: string): Fragment {
    const fragment = this.byId.get(id);
    if (fragment) return fragment;
    const fault = this.byKey.has(id) ? 'Several fragments have' : 'No fragment has';
    throw new UsageError(`${fault} the id "${id}". \`trails extract\` lists the ids.`);
  }
}
