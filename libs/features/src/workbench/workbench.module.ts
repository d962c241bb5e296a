import { Global, Module } from '@nestjs/common';
import { MapService } from './map.service';
import { MatrixService } from './matrix.service';
import { NamesService } from './names.service';
import { UnreadService } from './unread.service';
import { WhatIfService } from './what-if.service';

const providers = [MatrixService, NamesService, MapService, UnreadService, WhatIfService];

@Global()
@Module({ providers, exports: providers })
export class WorkbenchModule {}
