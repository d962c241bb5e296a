import { buildGraph, buildSegment, type Passage, type SourceDocument } from '..';

type Draft = string | Omit<Passage, 'locator'>;

/** A document of records, whose keys are their positions unless they bring their own. */
export function documentOf(drafts: Draft[], id = 'doc', links?: SourceDocument['links']): SourceDocument {
  const passages = drafts.map((draft, at) => ({
    key: String(at),
    locator: { row: at + 1 },
    ...(typeof draft === 'string' ? { text: draft } : draft),
  }));
  return { id, passages, links };
}

export function graphOf(drafts: Draft[], edits?, links?: SourceDocument['links']) {
  return buildGraph([buildSegment(documentOf(drafts, 'doc', links))], edits);
}

export function idOf(position: number): string {
  return `doc-r${position + 1}`;
}

export function linkBetween(graph, from: number, to: number) {
  return graph.links(from, 100).find((link) => link.to === graph.fragment(to).id);
}
