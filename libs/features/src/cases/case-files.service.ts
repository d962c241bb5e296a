import { Injectable } from '@nestjs/common';
import {
  type Case,
  type CaseFile,
  type CaseProblem,
  type Page,
  type PageQuery,
  routes,
} from '@trails/contracts';
import { Database } from '@trails/database';
import { graphToCaseFile, validateGraph } from '@trails/graph';
import { type CaseScope, pageOfList, parseBody, type WorkspaceScope } from '../core';
import { GraphStore } from '../graphs';
import { HypothesesService } from '../hypotheses';
import { UploadsService } from '../intake';
import { OffLoop, oncePerGraph } from '../off-loop';
import { CasesService } from './cases.service';

const problemsOf = oncePerGraph(validateGraph);

/** A piece for each item of a list, so that no text is as long as the case. */
function* jsonPieces(file: object): Generator<string> {
  let separator = '{';
  for (const [name, value] of Object.entries(file).filter(([, each]) => each !== undefined)) {
    yield `${separator}${JSON.stringify(name)}:`;
    separator = ',';
    if (!Array.isArray(value) || value.length === 0) {
      yield JSON.stringify(value);
      continue;
    }
    for (const [at, item] of value.entries()) yield (at === 0 ? '[' : ',') + JSON.stringify(item);
    yield ']';
  }
  yield '}';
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

  /** The file becomes the new case's first document, and is read like any upload. */
  @OffLoop()
  async import(workspace: WorkspaceScope, file: CaseFile): Promise<Case> {
    const fields = { title: file.title, description: file.description ?? '' };
    return this.database.inWorkspace(workspace.workspaceId, (tx) =>
      this.cases.add(tx, workspace, fields, async (scope) => {
        for (const hypothesis of file.hypotheses) await this.hypotheses.propose(tx, scope, hypothesis);
        await this.uploads.add(tx, scope, [
          { name: 'case-file.json', bytes: Buffer.from(JSON.stringify(file)) },
        ]);
      }),
    );
  }

  /** The text of the file, in pieces. */
  @OffLoop()
  async export(scope: CaseScope): Promise<Iterable<string>> {
    const { title, description, hypotheses } = await this.cases.readState(scope);
    const file = graphToCaseFile(await this.graphs.current(scope), {
      title,
      description,
      hypotheses: hypotheses.map(({ text, framings }) =>
        framings.length > 0 ? { text, framings } : { text },
      ),
    });
    return jsonPieces(file);
  }

  @OffLoop()
  async validate(scope: CaseScope, query: PageQuery): Promise<Page<CaseProblem>> {
    return pageOfList(await problemsOf(await this.graphs.current(scope), scope), query);
  }
}
