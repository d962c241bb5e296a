import type { GraphEdit } from '@trails/contracts';
import { type CaseGraph, type CheckpointReader, GraphBuilder, type Segment } from '@trails/graph';
import type { Issue } from '@trails/ledger';
import { Catalog, type NamedSegment, type SharedKeys } from './catalog';

export interface Unreadable {
  file: string;
  code: string;
  reason: string;
}

export interface EvidenceContents {
  documents: NamedSegment[];
  unreadable: Unreadable[];
  /** Both are present for a snapshot. */
  edits?: GraphEdit[];
  issue?: Issue;
}

/** What was worked out before from the very same documents. It only saves time. */
export interface Shortcuts {
  checkpoint?: CheckpointReader;
  sharedKeys?: SharedKeys;
}

/** A command's documents, from files, an index or a snapshot. Their graph is built when it is first needed. */
export class Evidence {
  readonly segments: Segment[];
  readonly catalog: Catalog;
  private readonly builder = new GraphBuilder();
  private built: CaseGraph | undefined;

  constructor(
    readonly contents: EvidenceContents,
    private readonly shortcuts: Shortcuts = {},
  ) {
    this.segments = contents.documents.map(({ segment }) => segment);
    this.catalog = new Catalog(contents.documents, () => this.graph(), shortcuts.sharedKeys);
  }

  graph(): CaseGraph {
    if (this.built) return this.built;
    const { edits = [] } = this.contents;
    const { checkpoint } = this.shortcuts;
    if (checkpoint) this.builder.restore(checkpoint, this.segments, edits);
    return (this.built = this.builder.build(this.segments, edits));
  }

  checkpoint(): Iterable<Uint8Array> {
    this.graph();
    return this.builder.checkpoint();
  }
}
