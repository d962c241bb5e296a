import { Controller } from '@nestjs/common';
import { SearchService } from '@trails/features/search';
import { type Call, Checked, type Reply, Route } from '../http/route';

@Controller()
export class SearchController {
  constructor(private readonly search: SearchService) {}

  @Route('searchFragments')
  async searchFragments(@Checked() { scope, query }: Call<'searchFragments'>): Reply<'searchFragments'> {
    return this.search.search(scope, query);
  }
}
