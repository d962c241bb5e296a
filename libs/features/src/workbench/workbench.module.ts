import { Module } from '@nestjs/common';
import { CommonsModule } from '../commons/commons.module';
import { EvidenceModule } from '../evidence/evidence.module';
import { RunsModule } from '../runs/runs.module';
import { MatrixService } from './matrix.service';
import { NamesService } from './names.service';
import { SearchService } from './search.service';
import { TimelineService } from './timeline.service';
import { UnreadService } from './unread.service';
import { WhatIfService } from './what-if.service';

const providers = [MatrixService, NamesService, SearchService, TimelineService, UnreadService, WhatIfService];

@Module({ imports: [CommonsModule, EvidenceModule, RunsModule], providers, exports: providers })
export class WorkbenchModule {}
