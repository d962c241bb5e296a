import { Global, Module } from '@nestjs/common';
import { ChartService } from './chart.service';
import { Connections } from './connections';
import { RelationsService } from './relations.service';
import { SavedChartsService } from './saved-charts.service';

const providers = [ChartService, Connections, RelationsService, SavedChartsService];

@Global()
@Module({ providers, exports: providers })
export class ChartsModule {}
