export { findLastActor, pageOfCaseEvents } from './case-event.store';
export { CaseFeed } from './case-feed';
export { LiveModule } from './live.module';
export { Realtime, rooms, type SocketServer } from './realtime';
