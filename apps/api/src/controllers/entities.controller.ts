import { Controller } from '@nestjs/common';
import { EntitiesService, EntityCorrectionsService } from '@trails/features/entities';
import { attachment } from '../http/attachment';
import { type Call, Checked, type Reply, Route } from '../http/route';

@Controller()
export class EntitiesController {
  constructor(
    private readonly entities: EntitiesService,
    private readonly corrections: EntityCorrectionsService,
  ) {}

  @Route('listEntities')
  async listEntities(@Checked() { scope, query }: Call<'listEntities'>): Reply<'listEntities'> {
    return this.entities.list(scope, query);
  }

  @Route('getEntity')
  async getEntity(@Checked() { scope }: Call<'getEntity'>): Reply<'getEntity'> {
    return this.entities.read(scope);
  }

  @Route('listEntityMentions')
  async listEntityMentions(
    @Checked() { scope, query }: Call<'listEntityMentions'>,
  ): Reply<'listEntityMentions'> {
    return this.entities.mentions(scope, query);
  }

  @Route('changeEntity')
  async changeEntity(@Checked() { scope, body }: Call<'changeEntity'>): Reply<'changeEntity'> {
    await this.corrections.change(scope, body);
  }

  @Route('mergeEntities')
  async mergeEntities(@Checked() { scope, body }: Call<'mergeEntities'>): Reply<'mergeEntities'> {
    return this.corrections.merge(scope, body);
  }

  @Route('splitEntity')
  async splitEntity(@Checked() { scope, body }: Call<'splitEntity'>): Reply<'splitEntity'> {
    return this.corrections.split(scope, body);
  }

  @Route('listDuplicates')
  async listDuplicates(@Checked() { scope, query }: Call<'listDuplicates'>): Reply<'listDuplicates'> {
    return this.entities.listDuplicates(scope, query);
  }

  @Route('refuseDuplicate')
  async refuseDuplicate(@Checked() { scope, body }: Call<'refuseDuplicate'>): Reply<'refuseDuplicate'> {
    await this.corrections.refuse(scope, body.otherId);
  }

  @Route('exportEntities')
  async exportEntities(@Checked() { scope }: Call<'exportEntities'>): Reply<'exportEntities'> {
    return attachment('entities.csv', 'text/csv', await this.entities.csv(scope));
  }
}
