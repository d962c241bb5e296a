import { Controller } from '@nestjs/common';
import { ApiTokensService } from '@trails/features/accounts';
import { type Call, Checked, type Reply, Route } from '../http/route';

@Controller()
export class ApiTokensController {
  constructor(private readonly tokens: ApiTokensService) {}

  @Route('createApiToken')
  async createApiToken(@Checked() { scope, body }: Call<'createApiToken'>): Reply<'createApiToken'> {
    return this.tokens.create(scope, body);
  }

  @Route('listApiTokens')
  async listApiTokens(@Checked() { scope, query }: Call<'listApiTokens'>): Reply<'listApiTokens'> {
    return this.tokens.list(scope, query);
  }

  @Route('revokeApiToken')
  async revokeApiToken(@Checked() { scope }: Call<'revokeApiToken'>): Reply<'revokeApiToken'> {
    await this.tokens.revoke(scope, scope.tokenId);
  }
}
