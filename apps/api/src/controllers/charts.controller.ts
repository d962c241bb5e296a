import { Controller } from '@nestjs/common';
import { chartFileName } from '@trails/contracts';
import { ChartService, RelationsService, SavedChartsService } from '@trails/features/charts';
import { attachment } from '../http/attachment';
import { type Call, Checked, type Reply, Route } from '../http/route';

@Controller()
export class ChartsController {
  constructor(
    private readonly charts: ChartService,
    private readonly relations: RelationsService,
    private readonly saved: SavedChartsService,
  ) {}

  @Route('drawChart')
  drawChart(@Checked() { scope, body }: Call<'drawChart'>): Reply<'drawChart'> {
    return this.charts.draw(scope, body);
  }

  @Route('listNeighbours')
  async listNeighbours(@Checked() { scope, body }: Call<'listNeighbours'>): Reply<'listNeighbours'> {
    return { items: await this.charts.neighbours(scope, body) };
  }

  @Route('readLine')
  readLine(@Checked() { scope, body }: Call<'readLine'>): Reply<'readLine'> {
    return this.charts.line(scope, body);
  }

  @Route('exportChart')
  async exportChart(@Checked() { scope, body }: Call<'exportChart'>): Reply<'exportChart'> {
    return attachment(
      chartFileName(body.format),
      'application/octet-stream',
      await this.charts.export(scope, body),
    );
  }

  @Route('startConnection')
  startConnection(@Checked() { scope, body }: Call<'startConnection'>): Reply<'startConnection'> {
    return this.charts.connect(scope, body);
  }

  @Route('listRelations')
  listRelations(@Checked() { scope, query }: Call<'listRelations'>): Reply<'listRelations'> {
    return this.relations.list(scope, query);
  }

  @Route('drawRelation')
  drawRelation(@Checked() { scope, body }: Call<'drawRelation'>): Reply<'drawRelation'> {
    return this.relations.draw(scope, body);
  }

  @Route('deleteRelation')
  deleteRelation(@Checked() { scope }: Call<'deleteRelation'>): Reply<'deleteRelation'> {
    return this.relations.delete(scope, scope.relationId);
  }

  @Route('listCharts')
  listCharts(@Checked() { scope, query }: Call<'listCharts'>): Reply<'listCharts'> {
    return this.saved.list(scope, query);
  }

  @Route('saveChart')
  saveChart(@Checked() { scope, body }: Call<'saveChart'>): Reply<'saveChart'> {
    return this.saved.create(scope, body);
  }

  @Route('getChart')
  getChart(@Checked() { scope }: Call<'getChart'>): Reply<'getChart'> {
    return this.saved.read(scope, scope.chartId);
  }

  @Route('changeChart')
  changeChart(@Checked() { scope, body }: Call<'changeChart'>): Reply<'changeChart'> {
    return this.saved.change(scope, scope.chartId, body);
  }

  @Route('deleteChart')
  deleteChart(@Checked() { scope }: Call<'deleteChart'>): Reply<'deleteChart'> {
    return this.saved.delete(scope, scope.chartId);
  }
}
