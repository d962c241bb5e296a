import { Controller } from '@nestjs/common';
import {
  CaseMeasuresService,
  ContributorsService,
  type Measure,
  SweepsService,
} from '@trails/features/warden';
import { type Call, Checked, type Reply, Route } from '../http/route';

function measureOf({
  scope,
  params,
  body,
}: Pick<Call<'revokeContributor'>, 'scope' | 'params' | 'body'>): Measure {
  return { ...scope, personId: params.userId, reason: body.reason };
}

@Controller()
export class WardenActionsController {
  constructor(
    private readonly sweeps: SweepsService,
    private readonly contributors: ContributorsService,
    private readonly cases: CaseMeasuresService,
  ) {}

  @Route('listSweeps')
  async listSweeps(@Checked() { scope, query }: Call<'listSweeps'>): Reply<'listSweeps'> {
    return this.sweeps.list(scope.workspaceId, query);
  }

  @Route('startSweep')
  async startSweep(@Checked() { scope, body }: Call<'startSweep'>): Reply<'startSweep'> {
    return { cases: await this.sweeps.start(scope, body.caseId) };
  }

  @Route('getCaseSweep')
  async getCaseSweep(@Checked() { scope }: Call<'getCaseSweep'>): Reply<'getCaseSweep'> {
    return this.sweeps.read(scope);
  }

  @Route('getRevertedSources')
  async getRevertedSources(@Checked() { scope }: Call<'getRevertedSources'>): Reply<'getRevertedSources'> {
    return this.cases.revertedSources(scope);
  }

  @Route('getContributor')
  async getContributor(@Checked() { params }: Call<'getContributor'>): Reply<'getContributor'> {
    return this.contributors.read(params.workspaceId, params.userId);
  }

  @Route('previewContributorRevert')
  async previewContributorRevert(
    @Checked() { params, query }: Call<'previewContributorRevert'>,
  ): Reply<'previewContributorRevert'> {
    return this.contributors.preview(params.workspaceId, params.userId, query.kind);
  }

  @Route('revokeContributor')
  async revokeContributor(@Checked() call: Call<'revokeContributor'>): Reply<'revokeContributor'> {
    return this.contributors.revoke(measureOf(call));
  }

  @Route('revertContributor')
  async revertContributor(@Checked() call: Call<'revertContributor'>): Reply<'revertContributor'> {
    return this.contributors.revert(measureOf(call));
  }

  @Route('reinstateContributor')
  async reinstateContributor(@Checked() call: Call<'reinstateContributor'>): Reply<'reinstateContributor'> {
    return this.contributors.reinstate(measureOf(call));
  }

  @Route('removeContributor')
  async removeContributor(@Checked() call: Call<'removeContributor'>): Reply<'removeContributor'> {
    return this.contributors.remove(measureOf(call));
  }

  @Route('previewDocumentRevert')
  async previewDocumentRevert(
    @Checked() { scope, query }: Call<'previewDocumentRevert'>,
  ): Reply<'previewDocumentRevert'> {
    return this.cases.previewByDocument(scope, query.kind);
  }

  @Route('revertByDocument')
  async revertByDocument(@Checked() { scope, body }: Call<'revertByDocument'>): Reply<'revertByDocument'> {
    return this.cases.applyByDocument(scope, 'revert', body.reason);
  }

  @Route('restoreByDocument')
  async restoreByDocument(@Checked() { scope, body }: Call<'restoreByDocument'>): Reply<'restoreByDocument'> {
    return this.cases.applyByDocument(scope, 'restore', body.reason);
  }

  @Route('previewPruning')
  async previewPruning(@Checked() { scope, query }: Call<'previewPruning'>): Reply<'previewPruning'> {
    return this.cases.previewPruning(scope, query.before);
  }

  @Route('pruneRuns')
  async pruneRuns(@Checked() { scope, body }: Call<'pruneRuns'>): Reply<'pruneRuns'> {
    return this.cases.prune(scope, body);
  }
}
