import type { CaseFile } from '@trails/contracts';
import type { Steps } from './building/steps';
import type { CaseGraph } from './case-graph';
import { cellsOfRow } from './entities/reading/columns';
import { countRepeats } from './segment/build-segment';
import { fragmentIdOf, ROW } from './segment/segment';
import type { SourceDocument } from './segment/source-document';

type FileFragment = CaseFile['fragments'][number];
const LONGEST_KEY = 200;
const LONGEST_LABEL = 500;

/** Places such as "page 3" mean something only in a file of one document. */
function keepsPlaces({ documents }: Pick<CaseFile, 'documents'>): boolean {
  return documents?.length === 1;
}

/** What the fragment's passage is known by in its document, which is what a segment's links go by. */
export function keyInDocument({ id, key, locator }: FileFragment): string | undefined {
  return locator ? key : id;
}

export function caseFileToDocument(id: string, caseFile: CaseFile): SourceDocument {
  const isPlaced = keepsPlaces(caseFile);
  const keys = new Map(isPlaced ? caseFile.fragments.map((each) => [each.id, keyInDocument(each)]) : []);
  return {
    id,
    passages: caseFile.fragments.map((fragment, position) => {
      const { text, title, date, source, reliability, kind, topic, recipients, thread, isQuoted } = fragment;
      return {
        ...{ text, title, date, source, reliability, kind, topic, recipients, thread, isQuoted },
        key: isPlaced ? keyInDocument(fragment) : fragment.id,
        locator: (isPlaced && fragment.locator) || { row: position + 1 },
        fields: fragment.isRow ? cellsOfRow(text) : undefined,
      };
    }),
    links: caseFile.links.map((link) => ({
      ...link,
      from: keys.get(link.from) ?? link.from,
      to: keys.get(link.to) ?? link.to,
    })),
  };
}

/** The ids that the file's fragments will have once it has been read as this document. */
export function fragmentIdsOf(documentId: string, caseFile: CaseFile): string[] {
  const isPlaced = keepsPlaces(caseFile);
  const places = caseFile.fragments.map(({ locator }, position) => ({
    locator: (isPlaced && locator) || { row: position + 1 },
  }));
  const repeats = countRepeats(places);
  return places.map(({ locator }, position) => fragmentIdOf({ documentId, repeats }, position, locator));
}

/**
 * The graph's fragments and its declared links. The others are derived again on import. Fragments go by their
 * sources' own keys where each has a different one.
 */
export function* graphToCaseFile(graph: CaseGraph): Steps<Pick<CaseFile, 'fragments' | 'links'>> {
  const label = (text?: string): string | undefined => text?.slice(0, LONGEST_LABEL) || undefined;
  const fragments: FileFragment[] = [];
  const keys = new Set<string>();
  for (let index = 0; index < graph.fragmentCount; index++) {
    const { documentId, title, source, kind, topic, ...fragment } = graph.fragment(index);
    if (fragment.key && fragment.key.length <= LONGEST_KEY) keys.add(fragment.key);
    fragments.push({
      ...fragment,
      ...{ title: label(title), source: label(source), kind: label(kind), topic: label(topic) },
      document: documentId,
      isRow: graph.fragments.shapes[index] === ROW || undefined,
    });
    yield;
  }
  if (keys.size === fragments.length) for (const fragment of fragments) fragment.id = fragment.key!;
  const links = graph.declared
    .all()
    .map((link) => ({ ...link, from: fragments[link.from].id, to: fragments[link.to].id }));
  return { fragments, links };
}
