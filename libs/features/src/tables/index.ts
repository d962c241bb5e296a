export { chooseRows, countValues } from './choose-rows';
export { CrossMatchService } from './cross-match.service';
export { GridsService } from './grids.service';
export { TablesModule } from './tables.module';
