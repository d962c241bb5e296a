import { IntList } from '../int-list';
import { type SparseRows, WEIGHT_BITS, withBounds } from '../sparse-rows';
import type { Name } from './judging/census';

/** One way in which an entity is written. */
export interface Form {
  key: string;
  spelling: string;
  entity: number;
  /** How many fragments have it. */
  count: number;
  lastFragment: number;
}

/** Collects who is named where, a fragment at a time. Entities are numbered as they are met. */
export class MentionTable {
  readonly roots: Name[] = [];
  readonly counts = new IntList();
  /** By entity. */
  readonly formsOf: Form[][] = [];
  /** Those of fragment `f` run from `formBounds[f]` to `formBounds[f + 1]`. */
  readonly forms: Form[] = [];
  readonly formBounds: Int32Array;
  readonly numbers = new Map<Name, number>();
  private readonly formsByName = new Map<Name, Form[]>();
  private readonly bounds: Int32Array;
  private readonly cells = new IntList();
  /** By entity, where its latest cell is. */
  private readonly places = new IntList();
  private fragment = 0;

  constructor(fragmentCount: number) {
    this.bounds = new Int32Array(fragmentCount + 2);
    this.formBounds = new Int32Array(fragmentCount + 1);
  }

  /** The fragment has the entity `root`, written as `written`, in this `PART`. */
  add(root: Name, written: Name, part: number): void {
    const { cells, places, fragment } = this;
    const entity = this.numbers.get(root) ?? this.addEntity(root);
    if (places.items[entity] < this.bounds[fragment]) {
      places.items[entity] = cells.length;
      cells.push(entity << WEIGHT_BITS);
      this.counts.items[entity]++;
    }
    cells.items[places.items[entity]] |= part;
    const form = this.formOf(entity, written);
    if (form.lastFragment === fragment) return;
    form.lastFragment = fragment;
    form.count++;
    this.forms.push(form);
  }

  endFragment(): void {
    this.fragment++;
    this.bounds[this.fragment] = this.cells.length;
    this.formBounds[this.fragment] = this.forms.length;
  }

  byFragment(): SparseRows {
    return withBounds(this.bounds, this.cells.toArray());
  }

  private addEntity(root: Name): number {
    this.numbers.set(root, this.roots.length);
    this.counts.push(0);
    this.places.push(-1);
    this.formsOf.push([]);
    return this.roots.push(root) - 1;
  }

  /** An entity has few spellings, or a spelling few entities, so the shorter list is searched. */
  private formOf(entity: number, written: Name): Form {
    const { key, spelling } = written;
    const [ofEntity, ofName] = [this.formsOf[entity], this.formsByName.get(written) ?? []];
    const shorter = ofEntity.length < ofName.length ? ofEntity : ofName;
    let form = shorter.find((each) => each.entity === entity && each.key === key);
    if (form) return form;
    form = { key, spelling, entity, count: 0, lastFragment: -1 };
    ofEntity.push(form);
    if (ofName.push(form) === 1) this.formsByName.set(written, ofName);
    return form;
  }
}
