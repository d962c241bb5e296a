import { Controller } from '@nestjs/common';
import { CrossMatchService, GridsService } from '@trails/features/tables';
import { attachment } from '../http/attachment';
import { type Call, Checked, type Reply, Route } from '../http/route';

@Controller()
export class GridsController {
  constructor(
    private readonly grids: GridsService,
    private readonly matches: CrossMatchService,
  ) {}

  @Route('listGrids')
  async listGrids(@Checked() { scope, query }: Call<'listGrids'>): Reply<'listGrids'> {
    return this.grids.list(scope, query);
  }

  @Route('readGrid')
  async readGrid(@Checked() { scope, body, query }: Call<'readGrid'>): Reply<'readGrid'> {
    return this.grids.read(scope, body, query);
  }

  @Route('countGridColumn')
  async countGridColumn(
    @Checked() { scope, body, query }: Call<'countGridColumn'>,
  ): Reply<'countGridColumn'> {
    return this.grids.count(scope, body, query);
  }

  @Route('exportGrid')
  async exportGrid(@Checked() { scope, body }: Call<'exportGrid'>): Reply<'exportGrid'> {
    return attachment('rows.csv', 'text/csv', await this.grids.exportRows(scope, body));
  }

  @Route('exportGridCounts')
  async exportGridCounts(@Checked() { scope, body }: Call<'exportGridCounts'>): Reply<'exportGridCounts'> {
    return attachment('counts.csv', 'text/csv', await this.grids.exportCounts(scope, body));
  }

  @Route('crossMatch')
  async crossMatch(@Checked() { scope, body, query }: Call<'crossMatch'>): Reply<'crossMatch'> {
    return this.matches.match(scope, body, query);
  }

  @Route('listMatchHits')
  async listMatchHits(@Checked() { scope, body, query }: Call<'listMatchHits'>): Reply<'listMatchHits'> {
    return this.matches.hits(scope, body, query);
  }

  @Route('exportCrossMatch')
  async exportCrossMatch(@Checked() { scope, body }: Call<'exportCrossMatch'>): Reply<'exportCrossMatch'> {
    return attachment('cross-match.csv', 'text/csv', await this.matches.export(scope, body));
  }
}
