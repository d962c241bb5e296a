import { Global, Module } from '@nestjs/common';
import { CasebookService } from './casebook.service';
import { CollectingService } from './collecting.service';

const providers = [CasebookService, CollectingService];

@Global()
@Module({ providers, exports: providers })
export class CasebookModule {}
