import { Global, Module } from '@nestjs/common';
import { ChronologyService } from './chronology.service';
import { EventNotesService } from './event-notes.service';

const providers = [ChronologyService, EventNotesService];

@Global()
@Module({ providers, exports: providers })
export class ChronologyModule {}
