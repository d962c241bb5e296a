import { Controller } from '@nestjs/common';
import { CasebookService, CollectingService } from '@trails/features/casebook';
import { type Call, Checked, type Reply, Route } from '../http/route';

@Controller()
export class CasebookController {
  constructor(
    private readonly casebook: CasebookService,
    private readonly collecting: CollectingService,
  ) {}

  @Route('listCasebook')
  async listCasebook(@Checked() { scope, query }: Call<'listCasebook'>): Reply<'listCasebook'> {
    return this.casebook.list(scope, query);
  }

  @Route('getCasebookIndex')
  async getCasebookIndex(@Checked() { scope }: Call<'getCasebookIndex'>): Reply<'getCasebookIndex'> {
    return this.casebook.index(scope);
  }

  @Route('saveToCasebook')
  async saveToCasebook(@Checked() { scope, body }: Call<'saveToCasebook'>): Reply<'saveToCasebook'> {
    return this.collecting.save(scope, body);
  }

  @Route('editCasebookEntry')
  async editCasebookEntry(@Checked() { scope, body }: Call<'editCasebookEntry'>): Reply<'editCasebookEntry'> {
    await this.collecting.edit(scope, scope.entryId, body);
  }

  @Route('deleteCasebookEntry')
  async deleteCasebookEntry(@Checked() { scope }: Call<'deleteCasebookEntry'>): Reply<'deleteCasebookEntry'> {
    await this.collecting.delete(scope, scope.entryId);
  }
}
