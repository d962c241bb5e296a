import { Controller } from '@nestjs/common';
import { ResearchService } from '@trails/features/research';
import { type Call, Checked, type Reply, Route } from '../http/route';

@Controller()
export class ResearchController {
  constructor(private readonly research: ResearchService) {}

  @Route('getResearchConsent')
  async getResearchConsent(@Checked() { scope }: Call<'getResearchConsent'>): Reply<'getResearchConsent'> {
    return this.research.readConsent(scope);
  }

  @Route('setResearchConsent')
  async setResearchConsent(
    @Checked() { scope, body }: Call<'setResearchConsent'>,
  ): Reply<'setResearchConsent'> {
    return this.research.setConsent(scope, body.allowed);
  }

  @Route('startResearch')
  async startResearch(@Checked() { scope, body }: Call<'startResearch'>): Reply<'startResearch'> {
    return this.research.start(scope, body.request);
  }

  @Route('cancelResearch')
  async cancelResearch(@Checked() { scope, params }: Call<'cancelResearch'>): Reply<'cancelResearch'> {
    return this.research.cancel(scope, params.researchId);
  }

  @Route('listResearch')
  async listResearch(@Checked() { scope, query }: Call<'listResearch'>): Reply<'listResearch'> {
    return this.research.list(scope, query);
  }
}
