import { Global, Module } from '@nestjs/common';
import { CrossMatchService } from './cross-match.service';
import { GridsService } from './grids.service';

const providers = [CrossMatchService, GridsService];

@Global()
@Module({ providers, exports: providers })
export class TablesModule {}
