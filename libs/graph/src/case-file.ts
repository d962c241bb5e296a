import type { CaseFile } from '@trails/contracts';
import type { CaseGraph } from './case-graph';
import type { SourceDocument } from './segment/source-document';

export function caseFileToDocument(id: string, caseFile: CaseFile): SourceDocument {
  return {
    id,
    passages: caseFile.fragments.map(({ id: key, ...details }, position) => {
      return { ...details, key, locator: { row: position + 1 } };
    }),
    links: caseFile.links,
  };
}

/** Writes declared links only. The others are derived again on import. */
export function graphToCaseFile(
  graph: CaseGraph,
  { title, description, hypotheses }: Pick<CaseFile, 'title' | 'description' | 'hypotheses'>,
): CaseFile {
  const fragments = Array.from({ length: graph.fragmentCount }, (_, index) => graph.fragment(index));
  const keys = new Set(fragments.map(({ key }) => key).filter((key) => key && key.length <= 200));
  const ids = fragments.map(({ id, key }) => (keys.size === fragments.length ? key! : id));
  const label = (text?: string): string | undefined => text?.slice(0, 500) || undefined;
  return {
    format: 'pheromone-trails-case',
    version: 1,
    title,
    description,
    fragments: fragments.map(({ text, date, reliability, ...labels }, index) => ({
      id: ids[index],
      text,
      title: label(labels.title),
      date,
      source: label(labels.source),
      reliability,
      kind: label(labels.kind),
      topic: label(labels.topic),
    })),
    links: graph.declared.all().map((link) => ({ ...link, from: ids[link.from], to: ids[link.to] })),
    hypotheses,
  };
}
