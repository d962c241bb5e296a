import { Controller } from '@nestjs/common';
import { Health } from '@trails/features/core';
import { describeApi } from '../http/openapi';
import { type Reply, Route } from '../http/route';

@Controller()
export class SystemController {
  private openApi?: Record<string, unknown>;

  constructor(private readonly health: Health) {}

  @Route('getHealth')
  async getHealth(): Reply<'getHealth'> {
    await this.health.require();
    return { status: 'ok' };
  }

  @Route('getOpenApi')
  async getOpenApi(): Reply<'getOpenApi'> {
    return Promise.resolve((this.openApi ??= describeApi()));
  }
}
