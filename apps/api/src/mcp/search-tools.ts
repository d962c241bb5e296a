import { Injectable } from '@nestjs/common';
import {
  crossMatchSchema,
  gridCountSchema,
  gridViewSchema,
  type Hit,
  matchHitsSchema,
  type Page,
  routes,
} from '@trails/contracts';
import { SavedSearchesService, SearchService } from '@trails/features/search';
import { CrossMatchService, GridsService } from '@trails/features/tables';
import { digestFragment } from './run-digest';
import { type Define, inCase, paging, type Tool } from './tool';

const paged = inCase.extend(paging);
const inGrid = paged.extend({ gridId: routes.readGrid.params.shape.gridId.describe('From `list_tables`') });

const digestHits = (page: Page<Hit>): object => ({ ...page, items: page.items.map(digestFragment) });

/** The MCP tools of search, tables and cross-match. None stores anything. */
@Injectable()
export class SearchTools {
  constructor(
    private readonly search: SearchService,
    private readonly saved: SavedSearchesService,
    private readonly grids: GridsService,
    private readonly matches: CrossMatchService,
  ) {}

  define(tool: Define): Record<string, Tool> {
    return {
      search_text: tool(
        'searchFragments',
        'Find fragments by their words, sender, recipient, file or date, with counts by each. Stores nothing.',
        routes.searchFragments.query.extend(paged.shape),
        async (call) => digestHits(await this.search.search(call, call)),
      ),
      list_saved_searches: tool(
        'listSavedSearches',
        'List the searches that the team has saved. Give one’s `q` to `search_text`.',
        inCase,
        async (call) => ({ items: await this.saved.list(call) }),
      ),
      list_tables: tool(
        'listGrids',
        'List the sheets and tables in the evidence, with their columns.',
        paged,
        (call) => this.grids.list(call, call),
      ),
      read_table: tool(
        'readGrid',
        'Read the rows of a table, filtered and sorted.',
        inGrid.extend(gridViewSchema.shape),
        (call) => this.grids.read(call, call, call),
      ),
      count_table: tool(
        'countGridColumn',
        'Count the rows of a table by the values of one column.',
        inGrid.extend(gridCountSchema.shape),
        (call) => this.grids.count(call, call, call),
      ),
      cross_match: tool(
        'crossMatch',
        'Look for a list of names or numbers, or a column of a table, in the whole case: exactly, by surname or nearly. Gives each value that was found, how the evidence writes it, and one source.',
        paged.extend(crossMatchSchema.shape),
        async (call) => {
          const page = await this.matches.match(call, call, call);
          return {
            ...page,
            items: page.items.map((item) => ({ ...item, example: digestFragment(item.example) })),
          };
        },
      ),
      list_match_hits: tool(
        'listMatchHits',
        'List every fragment in which `cross_match` found one of its values.',
        paged.extend(matchHitsSchema.omit({ values: true }).shape),
        async (call) => digestHits(await this.matches.hits(call, { ...call, values: [] }, call)),
      ),
    };
  }
}
