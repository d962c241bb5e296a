import { Controller } from '@nestjs/common';
import { SavedSearchesService, SearchService } from '@trails/features/search';
import { attachment } from '../http/attachment';
import { type Call, Checked, type Reply, Route } from '../http/route';

@Controller()
export class SearchController {
  constructor(
    private readonly search: SearchService,
    private readonly saved: SavedSearchesService,
  ) {}

  @Route('searchFragments')
  async searchFragments(@Checked() { scope, query }: Call<'searchFragments'>): Reply<'searchFragments'> {
    return this.search.search(scope, query);
  }

  @Route('exportHits')
  async exportHits(@Checked() { scope, query }: Call<'exportHits'>): Reply<'exportHits'> {
    return attachment('hits.csv', 'text/csv', await this.search.export(scope, query));
  }

  @Route('listSavedSearches')
  async listSavedSearches(@Checked() { scope }: Call<'listSavedSearches'>): Reply<'listSavedSearches'> {
    return { items: await this.saved.list(scope) };
  }

  @Route('saveSearch')
  async saveSearch(@Checked() { scope, body }: Call<'saveSearch'>): Reply<'saveSearch'> {
    return this.saved.save(scope, body);
  }

  @Route('deleteSavedSearch')
  async deleteSavedSearch(@Checked() { scope }: Call<'deleteSavedSearch'>): Reply<'deleteSavedSearch'> {
    await this.saved.delete(scope, scope.searchId);
  }
}
