import { Global, Module } from '@nestjs/common';
import { MatrixService } from './matrix.service';
import { NamesService } from './names.service';
import { SearchService } from './search.service';
import { TimelineService } from './timeline.service';
import { UnreadService } from './unread.service';
import { WhatIfService } from './what-if.service';

const providers = [MatrixService, NamesService, SearchService, TimelineService, UnreadService, WhatIfService];

@Global()
@Module({ providers, exports: providers })
export class WorkbenchModule {}
