export { Passages } from './passages';
export { searchesLostWith } from './lost-searches';
export { eraseSavedSearches, insertSavedSearch, listSavedSearches } from './saved-search.store';
export { SavedSearchesService } from './saved-searches.service';
export { SearchModule } from './search.module';
export { type FilterQuery, SearchService } from './search.service';
