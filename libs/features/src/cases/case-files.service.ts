import { Injectable } from '@nestjs/common';
import {
  type Case,
  CASE_FILE_VERSION,
  type CaseFile,
  type CaseProblem,
  type Page,
  type PageQuery,
  routes,
  type WholeCaseFile,
} from '@trails/contracts';
import { Database, type Transaction } from '@trails/database';
import { graphToCaseFile, validateGraph } from '@trails/graph';
import { type CaseScope, pageOfList, parseBody, type WorkspaceScope } from '../core';
import { findDocuments } from '../documents';
import { GraphStore } from '../graphs';
import { HypothesesService } from '../hypotheses';
import { UploadsService } from '../intake';
import { inTurns, OffLoop, oncePerGraph } from '../off-loop';
import { jsonPieces } from './case-file/json-pieces';
import { type Ids, readSections, writeSections } from './case-file/sections';
import { unpack } from './case-file/unpack';
import { CasesService } from './cases.service';

const problemsOf = oncePerGraph(validateGraph);

const DOCUMENTS_PER_QUERY = 1000;

async function readNames(tx: Transaction, caseId: string, ids: string[]): Promise<CaseFile['documents']> {
  const documents: CaseFile['documents'] = [];
  for (let start = 0; start < ids.length; start += DOCUMENTS_PER_QUERY) {
    for (const { id, names } of await findDocuments(
      tx,
      caseId,
      ids.slice(start, start + DOCUMENTS_PER_QUERY),
    ))
      documents.push({ id, names });
  }
  return documents;
}

/** Cases to and from the case file format. */
@Injectable()
export class CaseFilesService {
  constructor(
    private readonly database: Database,
    private readonly cases: CasesService,
    private readonly hypotheses: HypothesesService,
    private readonly uploads: UploadsService,
    private readonly graphs: GraphStore,
  ) {}

  @OffLoop()
  async importText(workspace: WorkspaceScope, bytes: Uint8Array): Promise<Case> {
    return this.import(workspace, parseBody(routes.importCase.body, bytes));
  }

  /** Each of the file's documents is read like any upload. */
  @OffLoop()
  async import(workspace: WorkspaceScope, file: WholeCaseFile): Promise<Case> {
    const { files, edits, ids } = await inTurns(workspace, unpack(file));
    const fields = { title: file.title, description: file.description ?? '' };
    return this.database.inWorkspace(workspace.workspaceId, (tx) =>
      this.cases.add(tx, workspace, fields, async (scope) => {
        for (const hypothesis of file.hypotheses) await this.hypotheses.propose(tx, scope, hypothesis);
        if (files.length > 0) await this.uploads.add(tx, scope, files);
        await writeSections(tx, scope, { ...file, edits }, ids);
      }),
    );
  }

  /** The text of the file, in pieces. */
  @OffLoop()
  async export(scope: CaseScope): Promise<Iterable<string>> {
    const { title, description, hypotheses } = await this.cases.readState(scope);
    const graph = await this.graphs.current(scope);
    const { fragments, links } = await inTurns(scope, graphToCaseFile(graph));
    const documentIds = new Set(graph.fragments.segments.map(({ documentId }) => documentId));
    const ids: Ids = {
      fragment: (id) => fragments[graph.indexOf(id)]?.id,
      document: (id) => (documentIds.has(id) ? id : undefined),
    };
    const file = await this.database.inWorkspace(scope.workspaceId, async (tx): Promise<WholeCaseFile> => ({
      format: 'pheromone-trails-case',
      version: CASE_FILE_VERSION,
      title,
      description,
      documents: await readNames(tx, scope.caseId, [...documentIds]),
      fragments,
      links,
      hypotheses: hypotheses.map(({ text, framings }) =>
        framings.length > 0 ? { text, framings } : { text },
      ),
      ...(await readSections(tx, scope.caseId, ids)),
    }));
    return jsonPieces(file);
  }

  @OffLoop()
  async validate(scope: CaseScope, query: PageQuery): Promise<Page<CaseProblem>> {
    return pageOfList(await problemsOf(await this.graphs.current(scope), scope), query);
  }
}
