export { type ChartPicture, ChartService } from './chart.service';
export { eraseCharts } from './chart.store';
export { ChartsModule } from './charts.module';
export { Connections } from './connections';
export { eraseRelations, moveRelations } from './relation.store';
export { RelationsService } from './relations.service';
export { SavedChartsService } from './saved-charts.service';
