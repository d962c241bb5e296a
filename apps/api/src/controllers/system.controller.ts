import { Controller } from '@nestjs/common';
import { Database } from '@trails/database';
import { Refusal } from '@trails/features/platform/refusal';
import { describeApi } from '../http/openapi';
import { type Reply, Route } from '../http/route';

@Controller()
export class SystemController {
  private openApi?: Record<string, unknown>;

  constructor(private readonly database: Database) {}

  @Route('getHealth')
  async getHealth(): Reply<'getHealth'> {
    await this.database.global.$queryRaw`SELECT 1`.catch(() => {
      throw new Refusal(503, 'The database does not answer.');
    });
    return { status: 'ok' };
  }

  @Route('getOpenApi')
  async getOpenApi(): Reply<'getOpenApi'> {
    return Promise.resolve((this.openApi ??= describeApi()));
  }
}
