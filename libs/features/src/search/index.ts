export { Passages } from './passages';
export { searchesLostWith } from './lost-searches';
export { eraseSavedSearches } from './saved-search.store';
export { SavedSearchesService } from './saved-searches.service';
export { SearchModule } from './search.module';
export { type FilterQuery, SearchService } from './search.service';
