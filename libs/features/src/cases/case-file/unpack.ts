import type { CaseFile, GraphEdit, WholeCaseFile } from '@trails/contracts';
import { documentId, fragmentIdsOf, keyInDocument } from '@trails/graph';
import { Refusal } from '../../core';
import type { Work } from '../../off-loop';
import { jsonPieces } from './json-pieces';
import type { Ids } from './sections';

const UNNAMED = 'case-file.json';

export interface Unpacked {
  /** A case file for each document, under each of its names. */
  files: { name: string; bytes: Uint8Array }[];
  /** The links between documents, which no document can hold, and then the file's own edits. */
  edits: GraphEdit[];
  ids: Ids;
}

const pairOf = ({ from, to }: { from: string; to: string }): string => JSON.stringify([from, to].sort());

/** Cuts a case file into its documents, and works out the ids that their fragments will have once they are read. */
export function* unpack(file: WholeCaseFile): Work<Unpacked> {
  const { format, version, title, documents = [], edits = [] } = file;
  const parts = new Map<string | undefined, CaseFile>();
  const newPart = (more: Partial<CaseFile>): CaseFile => ({
    format,
    version,
    title,
    fragments: [],
    links: [],
    hypotheses: [],
    ...more,
  });
  for (const document of documents) parts.set(document.id, newPart({ documents: [document] }));
  parts.set(undefined, newPart({ description: file.description, hypotheses: file.hypotheses }));

  const byId = new Map<string, CaseFile['fragments'][number]>();
  for (const [at, fragment] of file.fragments.entries()) {
    const part = parts.get(fragment.document);
    if (!part)
      throw new Refusal(400, `fragments.${at}.document: "${fragment.document}" is not among the documents.`);
    part.fragments.push(fragment);
    byId.set(fragment.id, fragment);
    yield;
  }
  const drawn = new Set(edits.flatMap((edit) => (edit.kind === 'draw-link' ? pairOf(edit) : [])));
  const between: GraphEdit[] = [];
  for (const link of file.links) {
    yield;
    if (drawn.has(pairOf(link))) continue;
    const [from, to] = [byId.get(link.from), byId.get(link.to)];
    const isKeyed = (end: NonNullable<typeof from>): boolean =>
      end.document === undefined || !!keyInDocument(end);
    if (from && to && (from.document !== to.document || !isKeyed(from) || !isKeyed(to)))
      between.push({ kind: 'draw-link', ...link });
    else parts.get((from ?? to ?? file.fragments.at(0))?.document)!.links.push(link);
  }

  const files: Unpacked['files'] = [];
  const [fragmentIds, documentIds] = [new Map<string, string>(), new Map<string | undefined, string>()];
  for (const [name, part] of parts) {
    if (part.fragments.length === 0 && (documents.length > 0 || name !== undefined)) continue;
    const bytes = yield* bytesOf(part);
    const id = documentId(bytes);
    documentIds.set(name, id);
    fragmentIdsOf(id, part).forEach((made, at) => fragmentIds.set(part.fragments[at].id, made));
    for (const fileName of part.documents?.[0].names ?? [UNNAMED]) files.push({ name: fileName, bytes });
  }
  const ids: Ids = { fragment: (id) => fragmentIds.get(id), document: (id) => documentIds.get(id) };
  return { files, edits: [...between, ...edits], ids };
}

function* bytesOf(part: CaseFile): Work<Buffer> {
  const pieces: Buffer[] = [];
  for (const piece of jsonPieces(part)) {
    pieces.push(Buffer.from(piece));
    yield;
  }
  return Buffer.concat(pieces);
}
