import { Controller } from '@nestjs/common';
import {
  MatrixService,
  NamesService,
  MapService,
  UnreadService,
  WhatIfService,
} from '@trails/features/workbench';
import { type Call, Checked, type Reply, Route } from '../http/route';

@Controller()
export class WorkbenchController {
  constructor(
    private readonly matrix: MatrixService,
    private readonly names: NamesService,
    private readonly map: MapService,
    private readonly unread: UnreadService,
    private readonly whatIf: WhatIfService,
  ) {}

  @Route('searchMap')
  async searchMap(@Checked() { scope, query }: Call<'searchMap'>): Reply<'searchMap'> {
    return this.map.drawAround(scope, query.q);
  }

  @Route('listNames')
  async listNames(@Checked() { scope, query }: Call<'listNames'>): Reply<'listNames'> {
    return this.names.list(scope, query);
  }

  @Route('listMentions')
  async listMentions(@Checked() { scope, query }: Call<'listMentions'>): Reply<'listMentions'> {
    return this.names.mentions(scope, query);
  }

  @Route('listUnread')
  async listUnread(@Checked() { scope, query }: Call<'listUnread'>): Reply<'listUnread'> {
    return this.unread.list(scope, query);
  }

  @Route('recordReading')
  async recordReading(@Checked() { scope, body }: Call<'recordReading'>): Reply<'recordReading'> {
    await this.unread.record(scope, body.fragmentIds);
  }

  @Route('getMatrix')
  async getMatrix(@Checked() { scope, query }: Call<'getMatrix'>): Reply<'getMatrix'> {
    return this.matrix.read(scope, query.hypotheses?.split(','));
  }

  @Route('getRobustness')
  async getRobustness(@Checked() { scope, query }: Call<'getRobustness'>): Reply<'getRobustness'> {
    return this.whatIf.robustness(scope, query.corridor);
  }

  @Route('getBaselines')
  async getBaselines(@Checked() { scope, query }: Call<'getBaselines'>): Reply<'getBaselines'> {
    return this.whatIf.baselines(scope, query.corridor);
  }

  @Route('suppressSource')
  async suppressSource(@Checked() { scope, body }: Call<'suppressSource'>): Reply<'suppressSource'> {
    return this.whatIf.suppressSource(scope, body);
  }
}
