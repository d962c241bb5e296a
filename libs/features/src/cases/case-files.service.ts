import { Injectable } from '@nestjs/common';
import type { Case, CaseFile, CaseProblem, Page, PageQuery } from '@trails/contracts';
import { Database } from '@trails/database';
import { graphToCaseFile, validateGraph } from '@trails/graph';
import { DocumentsService } from '../evidence/documents.service';
import { GraphStore } from '../evidence/graph-store';
import { pageOfList } from '../platform/paging';
import { oncePerGraph } from '../platform/per-graph';
import type { CaseScope, WorkspaceScope } from '../platform/scope';
import { CasesService } from './cases.service';
import { HypothesesService } from './hypotheses.service';

const problemsOf = oncePerGraph(validateGraph);

/** Cases to and from the case file format. */
@Injectable()
export class CaseFilesService {
  constructor(
    private readonly database: Database,
    private readonly cases: CasesService,
    private readonly hypotheses: HypothesesService,
    private readonly documents: DocumentsService,
    private readonly graphs: GraphStore,
  ) {}

  /** The file becomes the new case's first document, and is read like any upload. */
  async import(workspace: WorkspaceScope, file: CaseFile): Promise<Case> {
    return this.database.inWorkspace(workspace.workspaceId, async (tenant) => {
      const created = await this.cases.add(tenant, workspace, {
        title: file.title,
        description: file.description ?? '',
      });
      const scope = { ...workspace, caseId: created.id };
      for (const hypothesis of file.hypotheses) await this.hypotheses.findOrAdd(tenant, scope, hypothesis);
      await this.documents.add(tenant, scope, [
        { name: 'case-file.json', bytes: Buffer.from(JSON.stringify(file)) },
      ]);
      return created;
    });
  }

  async export(scope: CaseScope): Promise<CaseFile> {
    const { title, description, hypotheses } = await this.cases.readState(scope);
    return graphToCaseFile(await this.graphs.current(scope), {
      title,
      description,
      hypotheses: hypotheses.map(({ text, framings }) =>
        framings.length > 0 ? { text, framings } : { text },
      ),
    });
  }

  async validate(scope: CaseScope, query: PageQuery): Promise<Page<CaseProblem>> {
    return pageOfList(await problemsOf(await this.graphs.current(scope), scope.userId), query);
  }
}
