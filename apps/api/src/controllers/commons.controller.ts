import { Controller } from '@nestjs/common';
import { PACK_MEDIA_TYPE } from '@trails/contracts';
import {
  BundlesService,
  CommonsService,
  DisputesService,
  MarksService,
  RunCommonsService,
  SubmissionsService,
} from '@trails/features/commons';
import { RunControlService } from '@trails/features/runs';
import { attachment } from '../http/attachment';
import { type Call, Checked, type Reply, Route } from '../http/route';

@Controller()
export class CommonsController {
  constructor(
    private readonly marks: MarksService,
    private readonly commons: CommonsService,
    private readonly disputes: DisputesService,
    private readonly runCommons: RunCommonsService,
    private readonly control: RunControlService,
    private readonly bundles: BundlesService,
    private readonly submissions: SubmissionsService,
  ) {}

  @Route('setMark')
  async setMark(@Checked() { scope, body }: Call<'setMark'>): Reply<'setMark'> {
    return this.marks.set(scope, body);
  }

  @Route('listMarks')
  async listMarks(@Checked() { scope, query }: Call<'listMarks'>): Reply<'listMarks'> {
    return this.marks.list(scope, query);
  }

  @Route('getCommons')
  async getCommons(@Checked() { scope }: Call<'getCommons'>): Reply<'getCommons'> {
    return this.commons.summarise(scope);
  }

  @Route('listDisputes')
  async listDisputes(@Checked() { scope, query }: Call<'listDisputes'>): Reply<'listDisputes'> {
    return this.disputes.list(scope, query);
  }

  @Route('getCommonsLayer')
  async getCommonsLayer(@Checked() { scope, query }: Call<'getCommonsLayer'>): Reply<'getCommonsLayer'> {
    return this.commons.drawLayer(scope, query);
  }

  @Route('getRunCommons')
  async getRunCommons(@Checked() { scope }: Call<'getRunCommons'>): Reply<'getRunCommons'> {
    return this.runCommons.read(scope);
  }

  @Route('startColdRun')
  async startColdRun(@Checked() { scope }: Call<'startColdRun'>): Reply<'startColdRun'> {
    return this.control.startWhatIf(scope, [], true);
  }

  @Route('verifyRun')
  async verifyRun(@Checked() { scope }: Call<'verifyRun'>): Reply<'verifyRun'> {
    return this.bundles.verify(scope);
  }

  @Route('downloadBundle')
  async downloadBundle(@Checked() { scope }: Call<'downloadBundle'>): Reply<'downloadBundle'> {
    return attachment(`run-${scope.runId}.bundle`, PACK_MEDIA_TYPE, await this.bundles.bundle(scope));
  }

  @Route('downloadSnapshot')
  async downloadSnapshot(@Checked() { scope }: Call<'downloadSnapshot'>): Reply<'downloadSnapshot'> {
    return attachment('case.snapshot', PACK_MEDIA_TYPE, await this.bundles.snapshot(scope));
  }

  @Route('submitRun')
  async submitRun(@Checked() { scope, body }: Call<'submitRun'>): Reply<'submitRun'> {
    return this.submissions.submit(scope, body);
  }

  @Route('listSubmissions')
  async listSubmissions(@Checked() { scope, query }: Call<'listSubmissions'>): Reply<'listSubmissions'> {
    return this.submissions.list(scope, query);
  }

  @Route('getSubmission')
  async getSubmission(@Checked() { scope }: Call<'getSubmission'>): Reply<'getSubmission'> {
    return this.submissions.read(scope, scope.submissionId);
  }
}
