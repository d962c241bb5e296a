export { MapService } from './map.service';
export { MatrixService } from './matrix.service';
export { NamesService } from './names.service';
export { moveReadings, recordReadings } from './reading.store';
export { UnreadService } from './unread.service';
export { WhatIfService } from './what-if.service';
export { WorkbenchModule } from './workbench.module';
