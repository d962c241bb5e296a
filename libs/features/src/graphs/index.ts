export { BrowseService } from './browse.service';
export { CheckpointStore, removeCheckpoints } from './checkpoint-store';
export { GraphStore } from './graph-store';
export { GraphsModule } from './graphs.module';
