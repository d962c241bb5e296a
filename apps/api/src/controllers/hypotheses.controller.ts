import { Controller } from '@nestjs/common';
import { HypothesesService } from '@trails/features/hypotheses';
import { type Call, Checked, type Reply, Route } from '../http/route';

@Controller()
export class HypothesesController {
  constructor(private readonly hypotheses: HypothesesService) {}

  @Route('listHypotheses')
  async listHypotheses(@Checked() { scope, query }: Call<'listHypotheses'>): Reply<'listHypotheses'> {
    return this.hypotheses.list(scope, query);
  }

  @Route('getHypothesis')
  async getHypothesis(@Checked() { scope }: Call<'getHypothesis'>): Reply<'getHypothesis'> {
    return this.hypotheses.read(scope, scope.hypothesisId);
  }

  @Route('createHypothesis')
  async createHypothesis(@Checked() { scope, body }: Call<'createHypothesis'>): Reply<'createHypothesis'> {
    return this.hypotheses.create(scope, body);
  }

  @Route('editHypothesis')
  async editHypothesis(@Checked() { scope, body }: Call<'editHypothesis'>): Reply<'editHypothesis'> {
    return this.hypotheses.edit(scope, scope.hypothesisId, body);
  }

  @Route('setHypothesisState')
  async setHypothesisState(
    @Checked() { scope, body }: Call<'setHypothesisState'>,
  ): Reply<'setHypothesisState'> {
    return this.hypotheses.setState(scope, scope.hypothesisId, body.state);
  }

  @Route('orderHypotheses')
  async orderHypotheses(@Checked() { scope, body }: Call<'orderHypotheses'>): Reply<'orderHypotheses'> {
    await this.hypotheses.order(scope, body.ids);
  }
}
