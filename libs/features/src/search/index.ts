export { Passages } from './passages';
export { SearchModule } from './search.module';
export { type FilterQuery, SearchService } from './search.service';
