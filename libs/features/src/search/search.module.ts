import { Global, Module } from '@nestjs/common';
import { Passages } from './passages';
import { SavedSearchesService } from './saved-searches.service';
import { SearchService } from './search.service';

const providers = [Passages, SavedSearchesService, SearchService];

@Global()
@Module({ providers, exports: providers })
export class SearchModule {}
