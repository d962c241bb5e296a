import { Global, Module } from '@nestjs/common';
import { BrowseService } from './browse.service';
import { CheckpointStore } from './checkpoint-store';
import { GraphStorage } from './graph-storage';
import { GraphStore } from './graph-store';

const providers = [BrowseService, CheckpointStore, GraphStorage, GraphStore];

@Global()
@Module({ providers, exports: providers })
export class GraphsModule {}
