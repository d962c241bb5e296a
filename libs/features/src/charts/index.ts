export { type ChartPicture, ChartService } from './chart.service';
export { eraseCharts, insertChart, listCharts } from './chart.store';
export { ChartsModule } from './charts.module';
export { Connections } from './connections';
export { eraseRelations, findOrInsertRelation, moveRelations, readRelations } from './relation.store';
export { RelationsService } from './relations.service';
export { SavedChartsService } from './saved-charts.service';
export { drawChart } from './draw-chart';
