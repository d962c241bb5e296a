import { Global, Module } from '@nestjs/common';
import { ConclusionsService } from './conclusions.service';
import { FindingService } from './finding.service';
import { TablesService } from './tables.service';

const providers = [ConclusionsService, FindingService, TablesService];

@Global()
@Module({ providers, exports: providers })
export class ExportsModule {}
