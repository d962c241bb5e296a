import { Controller } from '@nestjs/common';
import { AssistanceService } from '@trails/features/assistance';
import { LlmAccess, ModelSettingsService } from '@trails/features/models';
import { type Call, Checked, type Reply, Route } from '../http/route';

@Controller()
export class ModelsController {
  constructor(
    private readonly settings: ModelSettingsService,
    private readonly llms: LlmAccess,
    private readonly assistance: AssistanceService,
  ) {}

  @Route('getModelSettings')
  async getModelSettings(@Checked() { scope }: Call<'getModelSettings'>): Reply<'getModelSettings'> {
    return this.settings.read(scope);
  }

  @Route('changeModelSettings')
  async changeModelSettings(
    @Checked() { scope, body }: Call<'changeModelSettings'>,
  ): Reply<'changeModelSettings'> {
    return this.settings.change(scope, body);
  }

  @Route('listLlms')
  async listLlms(): Reply<'listLlms'> {
    return this.llms.list();
  }

  @Route('checkLlm')
  async checkLlm(@Checked() { scope, body }: Call<'checkLlm'>): Reply<'checkLlm'> {
    return this.llms.check(scope, body.model);
  }

  @Route('estimateRun')
  async estimateRun(@Checked() { scope, body }: Call<'estimateRun'>): Reply<'estimateRun'> {
    return this.assistance.estimate(scope, body);
  }

  @Route('estimateResearch')
  async estimateResearch(@Checked() { scope, query }: Call<'estimateResearch'>): Reply<'estimateResearch'> {
    return this.assistance.estimateResearch(scope, query.pages);
  }

  @Route('estimateFramings')
  async estimateFramings(@Checked() { scope, body }: Call<'estimateFramings'>): Reply<'estimateFramings'> {
    return this.assistance.estimateFramings(scope, body.question);
  }

  @Route('suggestFramings')
  async suggestFramings(@Checked() { scope, body }: Call<'suggestFramings'>): Reply<'suggestFramings'> {
    return this.assistance.suggestFramings(scope, body.question);
  }

  @Route('listJudgements')
  async listJudgements(@Checked() { scope }: Call<'listJudgements'>): Reply<'listJudgements'> {
    return this.assistance.judgements(scope);
  }

  @Route('getNarrative')
  async getNarrative(@Checked() { scope }: Call<'getNarrative'>): Reply<'getNarrative'> {
    return { narrative: await this.assistance.narrative(scope) };
  }

  @Route('estimateNarrative')
  async estimateNarrative(@Checked() { scope }: Call<'estimateNarrative'>): Reply<'estimateNarrative'> {
    return this.assistance.estimateNarrative(scope);
  }

  @Route('writeNarrative')
  async writeNarrative(@Checked() { scope }: Call<'writeNarrative'>): Reply<'writeNarrative'> {
    return this.assistance.writeNarrative(scope);
  }
}
